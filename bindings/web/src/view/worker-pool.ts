import { createElement, getElement } from "../dom";
import type * as jobs from "./jobs";

type Jobs = typeof jobs;
type JobParameters<Name extends keyof Jobs> = Parameters<Jobs[Name]> extends [unknown, ...infer Rest] ? Rest : never;
export type JobRequest = { name: keyof Jobs; parameters: unknown[] };
export type JobMessage = { progress: number } | { result: unknown } | { error: Error };

export interface JobOptions {
  /** Shown beside the progress bar. */
  label: string;
  /** Aborting it stops the job at once, which then rejects. */
  signal: AbortSignal;
}

/** Runs jobs on a bounded number of workers, in order of request. A cancelled job's worker is terminated. */
export class WorkerPool {
  readonly #idleWorkers: Worker[] = [];
  /** Each starts one queued job. */
  readonly #queue: (() => void)[] = [];
  #runningCount = 0;

  constructor(private readonly maxRunningCount: number) {}

  async run<Name extends keyof Jobs>(
    name: Name,
    parameters: JobParameters<Name>,
    { label, signal }: JobOptions,
  ): Promise<ReturnType<Jobs[Name]>> {
    if (this.#runningCount < this.maxRunningCount) this.#runningCount++;
    else await new Promise<void>((resolve) => this.#queue.push(resolve));
    const bar = createElement("progress", { value: 0 });
    const row = getElement("jobs", HTMLElement).appendChild(createElement("label", {}, label, bar));
    try {
      signal.throwIfAborted();
      return (await this.#runOnWorker({ name, parameters }, signal, bar)) as ReturnType<Jobs[Name]>;
    } finally {
      row.remove();
      const startNext = this.#queue.shift();
      if (startNext) startNext();
      else this.#runningCount--;
    }
  }

  #runOnWorker(request: JobRequest, signal: AbortSignal, bar: HTMLProgressElement): Promise<unknown> {
    const worker = this.#idleWorkers.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    return new Promise((resolve, reject) => {
      const terminate = (reason: Error) => {
        worker.terminate();
        reject(reason);
      };
      const handleAbort = () => terminate(signal.reason as Error);
      signal.addEventListener("abort", handleAbort);
      worker.onerror = ({ message }) =>
        terminate(new Error(`A worker failed: ${message ?? "its script did not load"}`));
      worker.onmessage = ({ data }: MessageEvent<JobMessage>) => {
        if ("progress" in data) return void (bar.value = data.progress);
        signal.removeEventListener("abort", handleAbort);
        // After an error the module's state is unknown, so the worker is not reused.
        if ("error" in data) return terminate(data.error);
        this.#idleWorkers.push(worker);
        resolve(data.result);
      };
      worker.postMessage(request);
    });
  }
}
