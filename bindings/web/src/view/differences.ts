import type { Difference } from "surefoot";
import { createElement, getElement } from "../dom";

const MAX_ROW_COUNT = 20;

/** Lists the fields in which the two states differ, which include those that the state tables do not show. */
export function showDifferences(differences: Difference[]): void {
  const rows = differences.slice(0, MAX_ROW_COUNT).map(({ character, field, left, right }) => {
    const values = [left, right].map((value, sideIndex) => {
      const cell = createElement("code", {}, value);
      cell.dataset.side = String(sideIndex);
      return cell;
    });
    return createElement("li", {}, character === null ? field : `character ${character}, ${field}`, ...values);
  });
  if (differences.length > rows.length)
    rows.push(createElement("li", {}, `and ${differences.length - rows.length} more`));
  getElement("difference-list", HTMLElement).replaceChildren(...rows);
  getElement("differences", HTMLElement).hidden = rows.length === 0;
}
