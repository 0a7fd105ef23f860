import { Replay } from "surefoot";
import { WorldView } from "../render/world-view";
import type { Recording } from "./library";

/** One of the replays on show. */
export class Side {
  readonly replay: Replay;
  readonly view: WorldView;
  /** The last tick that can be played. It shrinks if the replay turns out to be out of sync. */
  lastTick: number;
  /** Whether the replay holds the tick that was last sought. */
  hasData = true;

  constructor(
    readonly recording: Recording,
    index: number,
  ) {
    this.replay = new Replay(recording.bytes, { stopAtDamage: true });
    this.view = new WorldView(this.replay, recording.name, 0, index);
    this.lastTick = this.replay.lastTick;
  }

  /** Ends playback before `badTick`, unless this is a dump, which holds its states even when they are wrong. */
  stopBefore(badTick: number): void {
    if (!this.replay.isDump) this.#limitTo(badTick - 1);
  }

  /** Goes to `tick`, or to the nearest that the replay holds. */
  seek(tick: number): void {
    const { replay } = this;
    const previousTick = replay.tick;
    for (;;) {
      const target = Math.max(replay.firstTick, Math.min(tick, this.lastTick));
      try {
        replay.seek(target);
        break;
      } catch (error) {
        if (target === replay.firstTick) throw error;
        // The replay stands at the bad tick or just before it, so this takes at most two attempts.
        this.#limitTo(Math.min(replay.tick, target - 1));
      }
    }
    this.hasData = replay.tick === tick;
    if (replay.tick === previousTick + 1) this.view.observeTick();
    else this.view.resetInterpolation();
  }

  free(): void {
    this.view.free();
    this.replay.free();
  }

  #limitTo(tick: number): void {
    this.lastTick = Math.max(this.replay.firstTick, Math.min(this.lastTick, tick));
  }
}
