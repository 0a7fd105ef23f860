/** A longer frame slows the match down, since catching up would only make the next frame longer. */
const MAX_FRAME_SECONDS = 0.25;

/** Converts frames of any duration to whole ticks. */
export class Clock {
  /** How far the frame is from the last tick to the next. */
  fraction = 0;

  /** Advances by `seconds`, and returns the number of ticks that are due. */
  advance(seconds: number, ticksPerSecond: number): number {
    const due = this.fraction + Math.min(seconds, MAX_FRAME_SECONDS) * ticksPerSecond;
    this.fraction = due % 1;
    return Math.floor(due);
  }
}
