import { asBytes, type Bytes } from "./json.js";
import type { Level } from "./level.js";
import * as wasm from "./module.js";
import { RulesAdapter, encodeSeatInput, type Rules, type SeatInput } from "./rules.js";
import { CloseCode, Transport, type Source } from "./transport.js";
import { parseUpdates, type EventUpdate } from "./updates.js";
import { World } from "./world.js";

const UPDATE_INTERVAL_MILLISECONDS = 16;
const MAX_TOKEN_BYTES = 1 << 16;
const RECONNECT_DELAY_MILLISECONDS = 1000;
const RECONNECT_TIMEOUT_MILLISECONDS = 30_000;

/** Whether the bytes are a connect token. */
export function isToken(bytes: Bytes): boolean {
  return bytes.byteLength <= MAX_TOKEN_BYTES && wasm.is_token(asBytes(bytes));
}

export interface MatchResult {
  /** Whether the client's final state is the server's. */
  inSync: boolean;
  tick: number;
  /** The hash of the final state. */
  hash: string;
}

/** If a callback throws, the client closes and `closed` rejects with that error. */
export interface ClientOptions<Event> {
  /** The server's rules. Default: plain movement, which `surefoot serve` plays. */
  rules?: Rules<Event>;
  /** The level, if the page has it. Otherwise the server sends it. */
  level?: Level;
  /** Gives the player's input for a tick that is due. It cannot use the client or its world. Default: idle. */
  input?: (tick: number, tickRate: number) => SeatInput;
  /** A match has started, or has been joined again after a lost connection. Its `world` replaces any earlier one. */
  onStart?: (world: ClientWorld) => void;
  onEvent?: (update: EventUpdate<Event>) => void;
  /** The state differs from the server's. The client recovers by itself; compare `dump` with the server's replay. */
  onDesync?: (dump: Uint8Array) => void;
  /** Turns recording on. It receives the confirmed ticks at each end of a match, desync and disconnection. */
  onReplay?: (replay: Uint8Array) => void;
  /** A match has ended. The server may start another on this connection. */
  onEnd?: (result: MatchResult) => void;
}

/** `waiting` is the time from admission until a match starts, and between matches. */
export type ClientStatus = "connecting" | "waiting" | "playing" | "reconnecting" | "closed";

/** A client's prediction of one match. It can be read while it is the client's `world`. */
export class ClientWorld extends World {
  readonly #getRaw: () => wasm.Client;

  /** @internal */
  constructor(getRaw: () => wasm.Client) {
    super();
    this.#getRaw = getRaw;
  }

  /** @internal */
  get raw(): wasm.Client {
    return this.#getRaw();
  }

  /** The oldest tick that the server has not confirmed. */
  get confirmedTick(): number {
    return this.raw.confirmed_tick();
  }

  /** How much of the next tick has passed, from 0 to 1, for `Smoother.pose`. */
  get fraction(): number {
    return this.raw.fraction();
  }

  /** A copy of the rules' predicted state. */
  gameState(): DataView {
    return new DataView(this.raw.game_state().buffer);
  }

  /** Does nothing: the client owns the memory. */
  override free(): void {}
}

/**
 * Plays or watches a server's match over WebTransport, predicts it, and checks every tick against the server.
 * It connects at once, runs on a timer of its own, and reconnects for up to 30 s after a lost connection.
 */
export class Client<Event = never> {
  /** Resolves after the last match or {@link close}. It rejects with the cause if the client is refused or cut off. */
  readonly closed: Promise<void>;
  readonly #raw: wasm.Client;
  readonly #options: ClientOptions<Event>;
  readonly #adapter?: RulesAdapter<Event>;
  readonly #timer: ReturnType<typeof setInterval>;
  #resolveClosed!: () => void;
  #rejectClosed!: (error: unknown) => void;
  #transport?: Transport;
  #world?: ClientWorld;
  #status: ClientStatus = "connecting";
  #lastUpdateTime = performance.now();
  #reconnectDeadline = 0;
  #isInInputCallback = false;

  /** `token` is the file that `surefoot token` writes. It names the server, the match and the role. */
  constructor(token: Bytes, options: ClientOptions<Event> = {}) {
    const reconnectSecret = crypto.getRandomValues(new Uint8Array(16));
    this.#options = options;
    this.#adapter = options.rules && new RulesAdapter(options.rules);
    this.#raw = new wasm.Client(asBytes(token), reconnectSecret, options.level?.raw.share(), this.#adapter);
    this.closed = new Promise((resolve, reject) => ([this.#resolveClosed, this.#rejectClosed] = [resolve, reject]));
    this.#timer = setInterval(() => this.#updateIfDue(), UPDATE_INTERVAL_MILLISECONDS);
    this.#runConnections().catch((error: unknown) => this.#fail(error));
  }

  get status(): ClientStatus {
    return this.#status;
  }

  /** The player's seat, once it has one. In plain movement it is also the id of the player's character. */
  get seat(): number | undefined {
    return this.#raw.seat();
  }

  get isSpectator(): boolean {
    return this.#raw.is_spectator();
  }

  /** The match, once it has started. After the last match it holds the final state. */
  get world(): ClientWorld | undefined {
    return this.#world;
  }

  /** Brings the prediction up to the present. Call it in each frame, before drawing. */
  update(): void {
    this.#guard(() => {
      const now = performance.now();
      const seconds = (now - this.#lastUpdateTime) / 1000;
      const previousWorld = this.#world;
      this.#lastUpdateTime = now;
      this.#processMessages();
      // The time before a match started is not simulated.
      if (this.#status !== "closed") this.#predict(this.#world === previousWorld ? seconds : 0);
    });
  }

  /** Quits, which frees the seat. */
  close(): void {
    this.#guard(() => this.#finish(CloseCode.quit));
  }

  /** Closes the client, and gives its memory back now. It cannot be used afterwards. */
  free(): void {
    this.close();
    this.#world = undefined;
    this.#raw.free();
  }

  async #runConnections(): Promise<void> {
    const isClosed = () => this.#status === "closed";
    while (!isClosed()) {
      this.#transport = new Transport(this.#raw);
      const closeInfo = await this.#transport.run((source, bytes) => this.#receive(source, bytes));
      this.#transport = undefined;
      this.update();
      if (isClosed()) return;
      if (closeInfo?.closeCode) throw new Error(`the server refused the token: ${closeInfo.reason}`);
      if (this.#status === "connecting")
        throw new Error(`cannot connect to ${this.#raw.url()}: check that the server is running with the token's key`);
      if (this.#status !== "reconnecting") this.#reconnectDeadline = performance.now() + RECONNECT_TIMEOUT_MILLISECONDS;
      if (performance.now() > this.#reconnectDeadline) throw new Error(`the connection to ${this.#raw.url()} was lost`);
      this.#status = "reconnecting";
      this.#world = undefined;
      this.#raw.restart();
      this.#deliverReplay();
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_DELAY_MILLISECONDS));
    }
  }

  #receive(source: Source, bytes: Uint8Array): void {
    this.#guard(() => (source === "stream" ? this.#raw.receive_stream(bytes) : this.#raw.receive_datagram(bytes)));
    // A hidden tab's timers are throttled, but its packets are not.
    this.#updateIfDue();
  }

  #updateIfDue(): void {
    if (performance.now() - this.#lastUpdateTime >= UPDATE_INTERVAL_MILLISECONDS / 2) this.update();
  }

  #processMessages(): void {
    while (this.#status !== "closed") {
      const signal = RulesAdapter.rethrow(this.#adapter, () => this.#raw.next_signal());
      if (!this.#raw.has_match()) this.#world = undefined;
      if (this.#status !== "playing" && (this.seat !== undefined || this.isSpectator)) this.#status = "waiting";
      if (signal === undefined) return;
      this.#handleSignal(signal);
    }
  }

  #handleSignal(signal: wasm.ClientSignal): void {
    switch (signal) {
      case wasm.ClientSignal.Synchronised:
        if (this.#options.onReplay) this.#raw.start_recording();
        if (this.#status !== "playing") this.#startMatch();
        return;
      case wasm.ClientSignal.Desynced:
        this.#options.onDesync?.(this.#raw.write_dump());
        return this.#deliverReplay();
      case wasm.ClientSignal.EndedInSync:
      case wasm.ClientSignal.EndedOutOfSync:
        return this.#endMatch(signal === wasm.ClientSignal.EndedInSync);
      case wasm.ClientSignal.Finished:
        return this.#finish(CloseCode.disconnect);
      case wasm.ClientSignal.Dropped:
        return this.#transport?.close(CloseCode.disconnect);
    }
  }

  #startMatch(): void {
    const world: ClientWorld = new ClientWorld(() => {
      if (this.#isInInputCallback) throw new Error("the `input` callback cannot read the client's world");
      if (this.#world !== world)
        throw new Error("this world is no longer the client's: its match or its connection has ended");
      return this.#raw;
    });
    [this.#world, this.#status] = [world, "playing"];
    this.#adapter?.resetWorld();
    this.#options.onStart?.(world);
  }

  #endMatch(inSync: boolean): void {
    const result = { inSync, tick: this.#raw.confirmed_tick(), hash: this.#raw.hash() };
    const isLast = !this.#raw.expects_next_match();
    this.#status = "waiting";
    // This delivers the last event updates, and acknowledges the end.
    this.#predict(0);
    this.#deliverReplay();
    this.#options.onEnd?.(result);
    if (isLast) this.#finish(CloseCode.disconnect);
  }

  #predict(seconds: number): void {
    const tickRate = this.#world?.tickRate ?? 0;
    let failure: { error: unknown } | undefined;
    const getInput = (tick: number) => {
      try {
        this.#isInInputCallback = true;
        const { input, rules } = this.#options;
        return input && encodeSeatInput(input(tick, tickRate), rules !== undefined);
      } catch (error) {
        failure ??= { error };
      } finally {
        this.#isInInputCallback = false;
      }
    };
    const json = RulesAdapter.rethrow(this.#adapter, () => this.#raw.update(seconds, { getInput }));
    if (failure) throw failure.error;
    this.#transport?.flush();
    const { onEvent } = this.#options;
    if (onEvent) for (const update of parseUpdates<Event>(json)) onEvent(update);
  }

  #deliverReplay(): void {
    const replay = this.#raw.finish_recording();
    if (replay) this.#options.onReplay?.(replay);
  }

  /** Runs `body` unless the client is closed, and closes the client if it throws. */
  #guard(body: () => void): void {
    try {
      if (this.#status !== "closed") body();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#rejectClosed(error);
    this.#finish(CloseCode.disconnect);
  }

  #finish(closeCode: number): void {
    if (this.#status === "closed") return;
    this.#status = "closed";
    clearInterval(this.#timer);
    this.#transport?.close(closeCode);
    this.#deliverReplay();
    this.#resolveClosed();
  }
}
