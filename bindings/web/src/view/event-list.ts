import type { Collider, TickEvent } from "surefoot";
import { createElement, createSwatch, getElement, setOptions, setText } from "../dom";
import { formatWords } from "../format";
import { addHandler } from "../notice";
import { formatEventDetails, getEventColour, type EventEntry } from "./event-entries";

const PAGE_LENGTH = 100;

const characterFilter = getElement("event-character", HTMLSelectElement);
const kindFilter = getElement("event-kind", HTMLSelectElement);
const list = getElement("event-list", HTMLOListElement);

/** The index of the first of `entries` whose tick is at least `tick`. */
function findFirstIndex(entries: EventEntry[], tick: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (entries[middle].event.tick < tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The events that pass the filters. A replay may have millions, so the DOM holds only those near the current tick. */
export class EventList {
  #entries: EventEntry[] = [];
  #filtered: EventEntry[] = [];
  #colliders: readonly Collider[] = [];
  #tick = 0;
  /** The index in `#filtered` of the first row in the DOM. */
  #pageStart?: number;

  constructor(
    private readonly onSelect: (event: TickEvent) => void,
    private readonly onFilter: (entries: EventEntry[]) => void,
  ) {
    for (const { id } of [characterFilter, kindFilter]) addHandler(id, "change", () => this.#applyFilters());
    addHandler("previous-event", "click", () => this.selectAdjacent(-1));
    addHandler("next-event", "click", () => this.selectAdjacent(1));
  }

  setEntries(entries: EventEntry[], colliders: readonly Collider[]): void {
    [this.#entries, this.#colliders] = [entries, colliders];
    const ids = [...new Set(entries.flatMap(({ event }) => event.character ?? []))].sort((left, right) => left - right);
    const kinds = [...new Set(entries.map(({ event }) => event.type))].sort();
    setOptions(characterFilter, [["", "All characters"], ...ids.map((id) => [String(id), `Character ${id}`] as const)]);
    setOptions(kindFilter, [["", "All kinds"], ...kinds.map((kind) => [kind, formatWords(kind)] as const)]);
    this.#applyFilters();
  }

  /** Selects the nearest event after the current tick, or with a `direction` of −1, before it. */
  selectAdjacent(direction: 1 | -1): void {
    const index =
      direction > 0 ? findFirstIndex(this.#filtered, this.#tick + 1) : findFirstIndex(this.#filtered, this.#tick) - 1;
    if (index in this.#filtered) this.onSelect(this.#filtered[index].event);
  }

  /** Highlights the events of `tick`, and scrolls to them or to the next. */
  showTick(tick: number): void {
    this.#tick = tick;
    const index = findFirstIndex(this.#filtered, tick);
    // Pages overlap by half, so that there are rows on both sides of the current one.
    const pageStart = Math.max(0, (Math.round((2 * index) / PAGE_LENGTH) - 1) * (PAGE_LENGTH / 2));
    const page = this.#filtered.slice(pageStart, pageStart + PAGE_LENGTH);
    if (pageStart !== this.#pageStart) list.replaceChildren(...page.map((entry) => this.#createRow(entry)));
    this.#pageStart = pageStart;
    page.forEach(({ event }, rowIndex) => list.children[rowIndex].classList.toggle("current", event.tick === tick));
    const row = list.children[Math.min(index - pageStart, page.length - 1)];
    if (row instanceof HTMLElement) list.scrollTop = row.offsetTop - list.clientHeight / 2;
    const range = page.length < this.#filtered.length ? `${pageStart + 1} to ${pageStart + page.length} of ` : "";
    setText(getElement("event-count", HTMLElement), `${range}${this.#filtered.length}`);
  }

  #applyFilters(): void {
    const [character, kind] = [characterFilter.value, kindFilter.value];
    this.#filtered = this.#entries.filter(
      ({ event }) => (!character || event.character === Number(character)) && (!kind || event.type === kind),
    );
    this.#pageStart = undefined;
    this.showTick(this.#tick);
    this.onFilter(this.#filtered);
  }

  #createRow({ event, onlySide }: EventEntry): HTMLElement {
    const summary = `${event.tick} · ${event.character === null ? "" : `#${event.character} `}${formatWords(event.type)} `;
    const details = createElement("span", { className: "hint" }, formatEventDetails(event, this.#colliders));
    const button = createElement(
      "button",
      { onclick: () => this.onSelect(event) },
      createSwatch(getEventColour(event)),
      summary,
      details,
    );
    if (onlySide !== undefined) {
      button.dataset.side = String(onlySide);
      button.title = `Only in the ${["first", "second"][onlySide]} file`;
    }
    return createElement("li", {}, button);
  }
}
