import type * as wasm from "./module.js";

/** The session's close codes. A server refuses a token with any higher one. */
export const CloseCode = { disconnect: 0, quit: 1 } as const;

export type Source = "datagrams" | "stream";

const DIGEST_LENGTH = 32;
/** A browser drops the datagrams beyond this many that a busy page has not read, or that it has not sent. */
const DATAGRAM_QUEUE_LENGTH = 256;

/** One WebTransport session, which carries a client's datagrams and its one stream. */
export class Transport {
  readonly #client: wasm.Client;
  readonly #session: WebTransport;
  #writers?: Record<Source, WritableStreamDefaultWriter<Uint8Array>>;

  constructor(client: wasm.Client) {
    if (typeof WebTransport === "undefined") {
      throw new Error("WebTransport is not available: it needs a browser that has it, and HTTPS or localhost");
    }
    const digests = client.certificate_hashes();
    const serverCertificateHashes = Array.from({ length: digests.length / DIGEST_LENGTH }, (_, index) => ({
      algorithm: "sha-256",
      value: digests.slice(index * DIGEST_LENGTH, (index + 1) * DIGEST_LENGTH),
    }));
    this.#client = client;
    this.#session = new WebTransport(client.url(), { serverCertificateHashes, congestionControl: "low-latency" });
  }

  /**
   * Passes each datagram and each chunk of the stream to `onData`, which must not throw, until the session ends.
   * Resolves with the server's close code and reason, or with `undefined` if the connection failed or was lost.
   */
  async run(onData: (source: Source, bytes: Uint8Array) => void): Promise<WebTransportCloseInfo | undefined> {
    const closed = this.#session.closed.catch(() => undefined);
    try {
      await this.#session.ready;
      const { datagrams } = this.#session;
      datagrams.incomingHighWaterMark = datagrams.outgoingHighWaterMark = DATAGRAM_QUEUE_LENGTH;
      const sources: Record<Source, ReadableWritablePair<Uint8Array, Uint8Array>> = {
        datagrams,
        stream: await this.#session.createBidirectionalStream(),
      };
      this.#writers = {
        datagrams: sources.datagrams.writable.getWriter(),
        stream: sources.stream.writable.getWriter(),
      };
      const pipe = (source: Source) =>
        sources[source].readable.pipeTo(new WritableStream<Uint8Array>({ write: (bytes) => onData(source, bytes) }));
      await Promise.allSettled([pipe("datagrams"), pipe("stream")]);
    } catch {
      // `closed` gives the cause.
    }
    return closed;
  }

  /** Sends what the client has queued, once the session is ready. */
  flush(): void {
    if (!this.#writers) return;
    const { datagrams, stream } = this.#writers;
    // A write fails only when the session has ended, which `run` reports.
    const ignoreFailure = () => undefined;
    for (let bytes; (bytes = this.#client.next_datagram());) datagrams.write(bytes).catch(ignoreFailure);
    for (let bytes; (bytes = this.#client.next_stream_chunk());) stream.write(bytes).catch(ignoreFailure);
  }

  close(closeCode: number): void {
    this.#session.close({ closeCode });
  }
}
