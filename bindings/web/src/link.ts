/** The parameters in the fragment of the page's URL, which is not sent to a server. */
export function readLink(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** Changes parameters of the page's URL without adding to the history. An empty list removes one. */
export function updateLink(changes: Record<string, string | string[]>): void {
  const parameters = readLink();
  for (const [name, values] of Object.entries(changes)) {
    parameters.delete(name);
    for (const value of [values].flat()) parameters.append(name, value);
  }
  parameters.sort();
  const fragment = `#${parameters.toString().replace(/%(3A|2C|2F)/g, decodeURIComponent)}`;
  if (fragment !== (location.hash || "#")) history.replaceState(null, "", fragment);
}

/** The parameter `name`, if it is a whole number. */
export function readInteger(parameters: URLSearchParams, name: string): number | undefined {
  const text = parameters.get(name) ?? "";
  return /^\d+$/.test(text) ? Number(text) : undefined;
}
