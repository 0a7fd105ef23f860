import type { Collider, Obstacle, TickEvent } from "surefoot";
import { formatObstacle, formatWords } from "../format";

/** An event of the replays on show. */
export interface EventEntry {
  event: TickEvent;
  /** The index of the only replay that has it, if two are shown and the other does not. */
  onlySide?: number;
}

const KIND_COLOURS: Record<TickEvent["type"], string> = {
  jumped: "#6ee7a0",
  landed: "#38d0f5",
  stepped: "#8f9df5",
  hit: "#ffd166",
  entered: "#c792f5",
  left: "#f5a3c0",
  crushed: "#ff5470",
  pushed: "#ffb238",
  overlapping: "#ff5470",
  reachedEdge: "#ff5470",
  refused: "#ff5470",
  modeChanged: "#eef2f8",
  other: "#a3b0c5",
};

export function getEventColour({ type }: TickEvent): string {
  return KIND_COLOURS[type];
}

/** Merges the events of one or two replays in order of tick. One that both have is listed once. */
export function mergeEvents(lists: TickEvent[][]): EventEntry[] {
  if (lists.length === 1) return lists[0].map((event) => ({ event }));
  const keys = lists.map((events) => events.map((event) => JSON.stringify(event)));
  const keySets = keys.map((list) => new Set(list));
  const entries = lists.flatMap((events, side) =>
    events.flatMap((event, index): EventEntry[] => {
      if (!keySets[1 - side].has(keys[side][index])) return [{ event, onlySide: side }];
      return side === 0 ? [{ event }] : [];
    }),
  );
  return entries.sort((left, right) => left.event.tick - right.event.tick);
}

/** The fields that are particular to the event's kind. */
export function formatEventDetails(event: TickEvent, colliders: readonly Collider[]): string {
  const formatValue = (name: string, value: unknown): string => {
    if (name === "sensor" || name === "mover") return formatObstacle({ collider: value as number }, colliders);
    if (typeof value === "number") return String(Number(value.toFixed(2)));
    if (Array.isArray(value)) return `(${value.map((component) => formatValue("", component)).join(", ")})`;
    return typeof value === "string" ? value : formatObstacle(value as Obstacle, colliders);
  };
  return Object.entries(event)
    .filter(([name, value]) => value !== null && !["type", "tick", "character"].includes(name))
    .map(([name, value]) => `${formatWords(name)} ${formatValue(name, value)}`)
    .join(", ");
}
