import { createElement, createSwatch, getElement } from "./dom";
import { PALETTE } from "./render/palette";

const ENTRIES: [keyof typeof PALETTE, string][] = [
  ["first", "You, or the first file"],
  ["second", "The second file"],
  ["prop", "Prop"],
  ["desync", "Desync"],
  ["groundNormal", "Arrow: ground normal"],
  ["contactNormal", "Arrow: other contact"],
  ["steep", "Over the slope limit"],
  ["slope", "Ramp or curved shape"],
  ["block", "Block"],
  ["terrain", "Terrain"],
  ["mover", "Mover"],
  ["conveyor", "Conveyor"],
  ["oneWay", "One-way"],
  ["ice", "Low grip"],
  ["water", "Water"],
  ["ladder", "Ladder"],
  ["sensor", "Sensor"],
];

/** Fills in the key to the colours. */
export function buildLegend(): void {
  const items = ENTRIES.map(([role, label]) => createElement("li", {}, createSwatch(PALETTE[role]), label));
  getElement("legend", HTMLUListElement).append(...items);
}
