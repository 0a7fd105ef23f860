/** An element of `index.html`. */
export function getElement<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** A new element. Strings among `children` become text, never markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

/** Writes to the DOM only if `text` has changed, which in most frames it has not. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Replaces the options of `select`, unless they are the same. The selection is kept if its value remains. */
export function setOptions(select: HTMLSelectElement, options: (readonly [value: string, label: string])[]): void {
  const isSame = ([value, label]: readonly [string, string], index: number) =>
    select.options[index].value === value && select.options[index].textContent === label;
  if (select.length === options.length && options.every(isSame)) return;
  const selected = select.value;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value, false, value === selected)));
}

export function createSwatch(colour: string): HTMLElement {
  const swatch = createElement("i", { className: "swatch" });
  swatch.style.background = colour;
  return swatch;
}

/** Sizes `canvas` to its box, which clears it, and returns a context whose unit is the CSS pixel. */
export function resetCanvas(canvas: HTMLCanvasElement): CanvasRenderingContext2D | null {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context?.scale(devicePixelRatio, devicePixelRatio);
  return context;
}
