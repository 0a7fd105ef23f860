import type { TickEvent } from "./declarations.js";

/**
 * A change in the status of one event. Each event is `new` once, and later either `cancelled` or `confirmed`.
 * A re-simulation that raises the same event within 0.1 s of its earlier tick causes no update.
 */
export interface EventUpdate<Event = never> {
  /** The same in both updates of one event, so key its sound or effect by it. It differs between machines. */
  id: number;
  /** The tick whose inputs caused it. */
  tick: number;
  status: "new" | "cancelled" | "confirmed";
  event: TickEvent | { type: "game"; value: Event };
}

/** Parses the result of `list_updates` in `src/game.rs`. */
export function parseUpdates<Event>(json: string | undefined): EventUpdate<Event>[] {
  const updates = JSON.parse(json ?? "[]") as EventUpdate<unknown>[];
  for (const { event } of updates) if (event.type === "game") event.value = JSON.parse(event.value as string);
  return updates as EventUpdate<Event>[];
}
