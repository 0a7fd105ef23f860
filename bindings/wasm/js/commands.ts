/** The id for a collider that a command places. The game picks the number, below 2³¹, so it survives rollback. */
export function placedId(number: number): number {
  if (!Number.isInteger(number) || number < 0 || number >= 2 ** 31) {
    throw new RangeError("a placed collider's number must be whole, from 0 to 2147483647");
  }
  return 2 ** 31 + number;
}
