import { getElement, resetCanvas, setText } from "../dom";
import { addHandler } from "../notice";
import { getEventColour, type EventEntry } from "./event-entries";

const scrubber = getElement("scrubber", HTMLInputElement);
const tickField = getElement("tick", HTMLInputElement);
const desyncMarker = getElement("desync", HTMLButtonElement);
const eventMarks = getElement("event-marks", HTMLCanvasElement);

/** The scrubber, the tick field, and the marks for events and for a desync. */
export class Timeline {
  #firstTick = 0;
  #lastTick = 0;
  #entries: EventEntry[] = [];
  #desyncTick?: number;

  constructor(onSeek: (tick: number) => void) {
    addHandler("scrubber", "input", () => onSeek(scrubber.valueAsNumber));
    addHandler("tick", "change", () => void (tickField.value && onSeek(Math.round(tickField.valueAsNumber))));
    addHandler("desync", "click", () => onSeek(this.#desyncTick ?? 0));
    new ResizeObserver(() => this.#drawMarks()).observe(eventMarks);
  }

  setRange(firstTick: number, lastTick: number): void {
    if (firstTick === this.#firstTick && lastTick === this.#lastTick) return;
    [this.#firstTick, this.#lastTick] = [firstTick, lastTick];
    for (const input of [scrubber, tickField]) Object.assign(input, { min: firstTick, max: lastTick });
    setText(getElement("last-tick", HTMLElement), `/ ${lastTick}`);
    this.#drawMarks();
  }

  setEvents(entries: EventEntry[]): void {
    this.#entries = entries;
    this.#drawMarks();
  }

  setDesync(tick?: number): void {
    this.#desyncTick = tick;
    Object.assign(desyncMarker, { hidden: tick === undefined, textContent: `Desync at tick ${tick}` });
    this.#drawMarks();
  }

  showTick(tick: number): void {
    scrubber.valueAsNumber = tick;
    if (document.activeElement !== tickField) tickField.valueAsNumber = tick;
  }

  #computeFraction(tick: number): number {
    return Math.min((tick - this.#firstTick) / (this.#lastTick - this.#firstTick || 1), 1);
  }

  #drawMarks(): void {
    desyncMarker.style.setProperty("--fraction", String(this.#computeFraction(this.#desyncTick ?? 0)));
    const context = resetCanvas(eventMarks);
    if (!context) return;
    const { clientWidth, clientHeight } = eventMarks;
    const columns = new Map(
      this.#entries.map(({ event }) => [Math.round(this.#computeFraction(event.tick) * (clientWidth - 2)), event]),
    );
    for (const [x, event] of columns) {
      context.fillStyle = getEventColour(event);
      context.fillRect(x, 0, 2, clientHeight);
    }
  }
}
