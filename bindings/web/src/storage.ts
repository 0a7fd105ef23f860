/** Reads what {@link writeStored} wrote. It gives `undefined` if that is missing or malformed, or storage is blocked. */
export function readStored(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`surefoot.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

export function writeStored(key: string, value: unknown): void {
  try {
    localStorage.setItem(`surefoot.${key}`, JSON.stringify(value));
  } catch {
    // Storage is blocked or full. The tuning is in the page's URL too, so it still survives a reload.
  }
}
