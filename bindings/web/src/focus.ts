/** False from a click until focus next moves by Tab. A control that was clicked does not keep the keyboard. */
let isFocusFromKeyboard = false;
addEventListener("pointerdown", () => (isFocusFromKeyboard = false), { capture: true });
addEventListener("keydown", ({ key }) => key === "Tab" && (isFocusFromKeyboard = true), { capture: true });

/** Whether `event` belongs to the browser or to the focused control. */
function isKeyReserved({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (target === document.body || code.startsWith("Key")) return false;
  const isNumberField = target instanceof HTMLInputElement && target.type === "number";
  return isNumberField ? code !== "Space" : isFocusFromKeyboard;
}

/** Takes `event` for the app, and returns true, unless it belongs to the browser or to the focused control. */
export function claimKey(event: KeyboardEvent): boolean {
  if (isKeyReserved(event)) return false;
  event.preventDefault();
  // Shift also begins Shift+Tab, which must find the focus where it was.
  if (event.key !== "Shift" && event.target instanceof HTMLElement) event.target.blur();
  return true;
}

// Enter commits a number, and returns the arrow keys to the app.
addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target instanceof HTMLInputElement && target.type === "number") target.blur();
});
