/** JSON in which a typed array is a list, and a NaN is an error where it would have become `null`. */
export function toJson(value: unknown): string {
  let name = "";
  return JSON.stringify(value, function (this: unknown, key, item: unknown) {
    if (!Array.isArray(this)) name = key;
    if (typeof item === "number" && !Number.isFinite(item)) throw new RangeError(`\`${name}\` holds ${item}`);
    return ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item;
  });
}

/** Parses the module's result, which is `undefined` if there is none. */
export function parseOptional(json: string | undefined): unknown {
  return json === undefined ? undefined : JSON.parse(json);
}

/** The module reads bytes by index, so anything else would arrive as zeros or as nothing. */
export function asBytes(bytes: Bytes): Uint8Array {
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  throw new TypeError("expected bytes, in a Uint8Array or an ArrayBuffer");
}

/** The contents of a file. */
export type Bytes = Uint8Array | ArrayBuffer;

/** Encodes a string as UTF-8, and passes bytes through. */
export function encodeText(source: string | Bytes): Uint8Array {
  return typeof source === "string" ? new TextEncoder().encode(source) : asBytes(source);
}

/** The first bytes of a file, which say whether it is one of Surefoot's own. */
export function readMagic(bytes: Bytes): Uint8Array {
  return asBytes(bytes).subarray(0, 8);
}
