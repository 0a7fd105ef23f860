import type { FileOptions } from "surefoot";
import { getElement } from "../dom";
import { identifyFile, type FileKind, type NamedBytes } from "../files";

const panel = getElement("import", HTMLDetailsElement);
const form = getElement("import-options", HTMLFormElement);
const messages = getElement("import-messages", HTMLPreElement);

/** Each label's `data-kinds` lists the kinds of file to which its option applies. */
function appliesTo(label: HTMLLabelElement, kind: FileKind): boolean {
  return label.dataset.kinds?.split(" ").includes(kind) ?? false;
}

/** Shows the options that apply to `levels`, at their defaults. */
export function resetImportOptions(levels: NamedBytes[]): void {
  const kinds = levels.map(identifyFile);
  form.reset();
  form.hidden = levels.length === 0;
  for (const label of form.querySelectorAll("label")) label.hidden = !kinds.some((kind) => appliesTo(label, kind));
}

/** Shows the importer's warnings or its error, beside the options that they name. */
export function showImportMessages(lines: string[]): void {
  messages.textContent = lines.join("\n");
  panel.hidden = form.hidden && lines.length === 0;
  panel.open = true;
}

export function readImportOptions(kind: FileKind): FileOptions {
  const data = new FormData(form);
  const readText = (name: string) => {
    const label = form.querySelector(`[name="${name}"]`)?.closest("label");
    return (label && appliesTo(label, kind) && (data.get(name) as string | null)) || undefined;
  };
  const readNumber = (name: string) => (readText(name) === undefined ? undefined : Number(readText(name)));
  const cellSize = readNumber("cell_size");
  return {
    scale: readNumber("scale"),
    rotation: readText("z_up") ? [-90, 0, 0] : undefined,
    cellSize: cellSize === undefined ? undefined : [cellSize, cellSize],
    maxHeight: readNumber("max_height"),
    columns: readNumber("columns"),
    maxTriangles: readNumber("max_triangles"),
    gameMode: readText("game_mode") as FileOptions["gameMode"],
    allMeshes: readText("all_meshes") !== undefined,
  };
}
