/** An object that lives in the module's memory. */
export abstract class Handle {
  /** @internal */
  abstract readonly raw: { free(): void };

  /** Gives its memory back now, rather than when it is garbage collected. It cannot be used afterwards. */
  free(): void {
    this.raw.free();
  }
}
