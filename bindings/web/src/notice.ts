import { getElement } from "./dom";

const NOTICE_MILLISECONDS = 12_000;
const notice = getElement("notice", HTMLPreElement);
let noticeTimer: number | undefined;
notice.addEventListener("click", () => showNotice(""));

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows `message` for a limited time. An empty one clears the notice. */
export function showNotice(message: string): void {
  notice.textContent = message;
  notice.hidden = !message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
}

/** Runs `action`, and shows any error but a cancellation. */
export function reportErrors(action: () => void | Promise<void>): void {
  const run = async () => action();
  run().catch((error) => {
    if (!(error instanceof DOMException && error.name === "AbortError")) showNotice(getErrorMessage(error));
  });
}

/** Runs `action` on each event of this `type` on the element `id`, and shows its errors. */
export function addHandler(id: string, type: "click" | "change" | "input", action: () => void | Promise<void>): void {
  getElement(id, HTMLElement).addEventListener(type, () => reportErrors(action));
}

export async function copyText(text: string, description: string): Promise<void> {
  if (!isSecureContext) throw new Error("Only a page on HTTPS or localhost can use the clipboard. Copy it by hand.");
  await navigator.clipboard.writeText(text);
  showNotice(`Copied ${description}.`);
}
