import type { Comparison, Difference } from "surefoot";
import * as THREE from "three";
import { getErrorMessage } from "../notice";
import { discard } from "../render/stage";
import { mergeEvents, type EventEntry } from "./event-entries";
import type { Side } from "./side";
import { makePin, makeTrail } from "./trails";
import { WorkerPool } from "./worker-pool";

/** A comparison, and the events and the path of each of two replays, can all run at once. */
const pool = new WorkerPool(5);

/** The first tick at which the replays on show are wrong, and the first character that differs there. */
export interface Desync {
  tick: number;
  characterId?: number;
}

function createDesync({ tick, differences }: { tick: number; differences: Difference[] }): Desync {
  return { tick, characterId: differences.find(({ character }) => character !== null)?.character ?? undefined };
}

/** The background work on the replays on show, and the paths that it draws. All of it stops at {@link cancel}. */
export class Analysis extends THREE.Group {
  readonly #controller = new AbortController();
  #traceController = new AbortController();
  #firstPath?: Float64Array;
  #desync?: Desync;
  #pin = new THREE.Object3D();

  constructor(private readonly sides: Side[]) {
    super();
  }

  /** Compares two replays, or waits for the verdict on one. */
  async findDesync(): Promise<{ message: string; desync?: Desync }> {
    const { signal } = this.#controller;
    const result = this.sides.length === 2 ? await this.#compare() : await this.#awaitMismatch();
    signal.throwIfAborted();
    this.#desync = result.desync;
    this.#placePin();
    return result;
  }

  /** Resolves once each replay that is out of sync has been limited to its good ticks. */
  async applyVerdicts(): Promise<void> {
    const applyVerdict = async (side: Side) => {
      const mismatch = (await side.recording.verdict)?.mismatch;
      this.#controller.signal.throwIfAborted();
      if (mismatch) side.stopBefore(mismatch.tick);
    };
    await Promise.all(this.sides.map(applyVerdict));
  }

  async listEvents(): Promise<EventEntry[]> {
    const { signal } = this.#controller;
    const lists = await Promise.all(
      this.sides.map(({ recording: { name, bytes } }) =>
        pool.run("listEvents", [bytes], { label: `Listing the events of ${name}`, signal }),
      ),
    );
    signal.throwIfAborted();
    return mergeEvents(lists);
  }

  /** Draws the paths of one character, and cancels the tracing of any other. */
  async trace(characterId: number): Promise<void> {
    this.#clearPaths();
    const { signal } = (this.#traceController = new AbortController());
    const traceSide = async ({ recording: { name, bytes } }: Side, index: number) => {
      const path = await pool.run("tracePath", [bytes, characterId], {
        label: `Tracing character ${characterId} in ${name}`,
        signal,
      });
      this.add(makeTrail(path, index));
      if (index === 0) this.#firstPath = path;
      this.#placePin();
    };
    await Promise.all(this.sides.map(traceSide));
  }

  cancel(): void {
    this.#controller.abort();
    this.#clearPaths();
  }

  #clearPaths(): void {
    this.#traceController.abort();
    this.#firstPath = undefined;
    [...this.children].forEach(discard);
  }

  #placePin(): void {
    discard(this.#pin);
    if (!this.#firstPath || !this.#desync) return;
    this.add((this.#pin = makePin(this.#firstPath, this.#desync.tick - this.sides[0].replay.firstTick)));
  }

  async #awaitMismatch(): Promise<{ message: string; desync?: Desync }> {
    const mismatch = (await this.sides[0].recording.verdict)?.mismatch;
    return { message: "", desync: mismatch ? createDesync(mismatch) : undefined };
  }

  async #compare(): Promise<{ message: string; desync?: Desync }> {
    const [left, right] = this.sides.map(({ replay }) => replay.simulationVersion);
    if (left !== right) {
      return {
        message: `The simulation versions are ${left} and ${right}, whose states cannot be compared. This is not a desync.`,
      };
    }
    const [leftBytes, rightBytes] = this.sides.map(({ recording }) => recording.bytes);
    // Replays that cannot be compared can still be watched together.
    const { message, parting } = await pool
      .run("compareReplays", [leftBytes, rightBytes], { label: "Comparing", signal: this.#controller.signal })
      .catch((error): Comparison => ({ message: getErrorMessage(error), parting: null }));
    return { message, desync: parting ? createDesync(parting) : undefined };
  }
}
