import { isBakedLevel, isReplay, isToken } from "surefoot";
import { createElement } from "./dom";

/** A file's name and contents. */
export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** The extensions of each kind of file. The importer chooses a level's format by the first. */
const EXTENSIONS = {
  replay: ["replay", "dump"],
  token: ["token"],
  scenario: ["toml"],
  settings: ["json"],
  baked: ["level"],
  obj: ["obj"],
  gltf: ["gltf", "glb"],
  map: ["map"],
  png: ["png"],
  tiff: ["tiff", "tif"],
  raw: ["r16", "raw", "r32"],
  other: ["bin", "mtl"],
};

export type FileKind = keyof typeof EXTENSIONS;

const SIGNATURES: [FileKind, RegExp][] = [
  ["gltf", /^glTF/],
  ["png", /^.PNG\r\n/],
  ["tiff", /^(II\*\0|MM\0\*)/],
];

const TEXT_PATTERNS: [FileKind, RegExp][] = [
  ["map", /^[ \t]*"classname"[ \t]+"/m],
  ["gltf", /"(asset|accessors|bufferViews)"\s*:/],
  ["settings", /^\s*\{\s*("\w+"\s*:|\})/],
  ["obj", /^v[ \t]+[-+.\d]/m],
  ["scenario", /^[ \t]*(\[\[?[a-z_.]+\]|[a-z_]+[ \t]*=)/m],
];

const SAMPLE_BYTES = 1 << 16;

function findKindByExtension(name: string): FileKind | undefined {
  const extension = /\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? "";
  return (Object.keys(EXTENSIONS) as FileKind[]).find((kind) => EXTENSIONS[kind].includes(extension));
}

/** Identifies a file by its signature, or else by its extension, or else by how its text looks. */
export function identifyFile({ name, bytes }: NamedBytes): FileKind {
  if (isReplay(bytes)) return "replay";
  if (isBakedLevel(bytes)) return "baked";
  if (isToken(bytes)) return "token";
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  const text = new TextDecoder(encoding).decode(bytes.subarray(0, SAMPLE_BYTES));
  const findMatch = (patterns: [FileKind, RegExp][]) => patterns.find(([, pattern]) => pattern.test(text))?.[0];
  const named = findKindByExtension(name);
  // A glTF is JSON too.
  return (
    findMatch(SIGNATURES) ?? (named === "settings" ? undefined : named) ?? findMatch(TEXT_PATTERNS) ?? named ?? "other"
  );
}

/** The name of `file`, with an extension added if its own does not stand for its contents. */
export function getImportName(file: NamedBytes): string {
  const kind = identifyFile(file);
  return kind === "other" || kind === findKindByExtension(file.name)
    ? file.name
    : `${file.name}.${EXTENSIONS[kind][0]}`;
}

export async function readFile(file: File): Promise<NamedBytes> {
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export function downloadFile({ name, bytes }: NamedBytes): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  createElement("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
