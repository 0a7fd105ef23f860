/** One tab of the app. */
export interface AppMode {
  /** Takes over the canvas, the keyboard and the state tables until `signal` is aborted. */
  enter(signal: AbortSignal): void;
  /** Updates for a frame that comes `seconds` after the last. */
  update(seconds: number): void;
}
