import type { Collider, Obstacle } from "surefoot";

/** The fractional bits of a length or a speed, and of a direction's component. */
export const SCALAR_BITS = 20;
export const DIRECTION_BITS = 30;

/** The shortest decimal that rounds to the same fixed-point number as `value`, so distinct numbers never look equal. */
export function formatExact(value: number, fractionBits = SCALAR_BITS): string {
  const toBits = (number: number) => Math.round(number * 2 ** fractionBits);
  for (let digitCount = 0; ; digitCount++) {
    const text = value.toFixed(digitCount);
    if (toBits(Number(text)) === toBits(value)) return text;
  }
}

export function formatObstacle({ collider, character }: Obstacle, colliders: readonly Collider[]): string {
  if (collider === undefined) return `character ${character}`;
  return collider < colliders.length ? colliders[collider].name || `collider ${collider}` : "placed collider";
}

/** Converts a `camelCase` or `snake_case` name to words. */
export function formatWords(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replaceAll("_", " ");
}
