import type { Character, Collider, Vec3, World } from "surefoot";
import { createElement, getElement, setText } from "./dom";
import { DIRECTION_BITS, SCALAR_BITS, formatExact, formatObstacle } from "./format";

const FIELDS = ["tick", "hash", "position", "velocity", "mode", "footing", "ground", "normal", "contacts"] as const;
type Fields = Partial<Record<(typeof FIELDS)[number], string>>;

/** Columns are padded to this many characters, so that they stay aligned as the digits change. */
const COLUMN_WIDTH = 11;

function formatVector(vector: Vec3, fractionBits = SCALAR_BITS): string {
  const columns = vector.map((component) => formatExact(component, fractionBits).padEnd(COLUMN_WIDTH));
  return columns.join(" ").trimEnd();
}

function formatCharacter(character: Character, colliders: readonly Collider[]): Fields {
  const { position, velocity, footing, mode, ground, groundNormal, up, buttons, contacts } = character;
  const cosine = groundNormal.reduce((sum, component, axis) => sum + component * up[axis], 0);
  const slope = (Math.acos(Math.min(cosine, 1)) * 180) / Math.PI;
  const heldButtons = Object.entries(buttons).flatMap(([button, isHeld]) => (isHeld ? [button] : []));
  return {
    position: formatVector(position),
    velocity: formatVector(velocity),
    mode,
    footing: [footing, ...heldButtons].join(" + "),
    ground: ground ? `${formatObstacle(ground, colliders)}, ${slope.toFixed(0)}°` : undefined,
    normal: ground ? formatVector(groundNormal, DIRECTION_BITS) : undefined,
    contacts: contacts.map(({ obstacle }) => formatObstacle(obstacle, colliders)).join(", "),
  };
}

/** The exact state of one character in one world. */
export class StateTable {
  readonly #section: HTMLElement;
  readonly #cells: HTMLElement[];

  /** `sideIndex` selects the colour of `title`. */
  constructor(
    title: string,
    private readonly colliders: readonly Collider[],
    sideIndex = 0,
  ) {
    const list = createElement("dl", {});
    this.#cells = FIELDS.map((field) => {
      const cell = createElement("dd", {});
      cell.dataset.field = field;
      list.append(createElement("dt", {}, field), cell);
      return cell;
    });
    this.#section = createElement("section", {}, createElement("h2", {}, title), list);
    this.#section.dataset.side = String(sideIndex);
  }

  /** Replaces the tables on the page. */
  static show(...tables: StateTable[]): void {
    getElement("state-tables", HTMLElement).replaceChildren(...tables.map((table) => table.#section));
  }

  /** Highlights the fields in which two tables differ, or with `isComparable` false, none. */
  static highlightDifferences(left: StateTable, right: StateTable, isComparable: boolean): void {
    left.#cells.forEach((cell, index) => {
      const pair = [cell, right.#cells[index]];
      const isDifferent = isComparable && pair[0].textContent !== pair[1].textContent;
      for (const each of pair) each.classList.toggle("different", isDifferent);
    });
  }

  update(world: World, character?: Character): void {
    const common = { tick: String(world.tick), hash: world.hash().slice(0, 16) };
    this.#write({ ...common, ...(character && formatCharacter(character, this.colliders)) });
  }

  /** Shows `reason` in place of a state. */
  clear(reason: string): void {
    this.#write({ tick: reason });
  }

  #write(fields: Fields): void {
    FIELDS.forEach((field, index) => setText(this.#cells[index], fields[field] || "–"));
  }
}
