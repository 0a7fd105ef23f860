import type { SettingDescription } from "surefoot";
import { createElement } from "../dom";
import { getErrorMessage } from "../notice";
import { PRESENTATIONS } from "./catalogue";
import { DEFAULT_SETTINGS, formatValue, type SettingValue } from "./changes";
import type { TuningStore } from "./store";

/** The controls for one setting. */
export class SettingRow {
  readonly element: HTMLElement;
  readonly #error = createElement("p", { className: "error", role: "alert" });
  /** Each writes a value to one control. */
  readonly #writers: ((value: SettingValue) => void)[] = [];
  #value: SettingValue = 0;

  constructor(
    readonly description: SettingDescription,
    private readonly store: TuningStore,
  ) {
    const { name, type, choice, documentation } = description;
    const controls = choice
      ? [this.#createSelect(choice.values)]
      : type === "boolean"
        ? [this.#createCheckbox()]
        : this.#createNumberControls();
    const label = createElement("label", { htmlFor: `setting-${name}` }, name);
    const unit = createElement("span", { className: "unit" }, PRESENTATIONS[name][1] ?? "");
    const title = documentation.replaceAll("`", "");
    this.element = createElement("div", { className: "setting", title }, label, ...controls, unit, this.#error);
    this.element.dataset.setting = name;
  }

  show(value: SettingValue): void {
    this.#value = value;
    this.#error.textContent = "";
    this.element.classList.toggle("changed", value !== DEFAULT_SETTINGS[this.description.name]);
    for (const write of this.#writers) write(value);
  }

  #edit(value: SettingValue): void {
    try {
      this.store.edit(this.description.name, value);
    } catch (error) {
      this.show(this.#value);
      this.#error.textContent = getErrorMessage(error);
    }
  }

  /** Makes `control` the one that the label names, and stores what `read` gives when it changes. */
  #bindPrimary<Control extends HTMLElement>(control: Control, read: () => SettingValue): Control {
    control.id = `setting-${this.description.name}`;
    control.addEventListener("change", () => {
      this.#edit(read());
      this.store.save();
    });
    return control;
  }

  #createSelect(values: string[]): HTMLElement {
    const select = createElement("select", {}, ...values.map((value) => new Option(value)));
    this.#writers.push((value) => (select.value = String(value)));
    return this.#bindPrimary(select, () => select.value as SettingValue);
  }

  #createCheckbox(): HTMLElement {
    const checkbox = createElement("input", { type: "checkbox" });
    this.#writers.push((value) => (checkbox.checked = value === true));
    return this.#bindPrimary(checkbox, () => checkbox.checked);
  }

  /** A field, and a slider if the setting has a range. An empty field means `none`, or else the default. */
  #createNumberControls(): HTMLElement[] {
    const { name, isOptional } = this.description;
    const field = createElement("input", { type: "number", step: "any", placeholder: isOptional ? "none" : "" });
    this.#writers.push((value) => (field.value = value === "none" ? "" : formatValue(value)));
    this.#bindPrimary(field, () => (field.value ? field.valueAsNumber : isOptional ? "none" : DEFAULT_SETTINGS[name]));

    const range = PRESENTATIONS[name][2];
    if (!range) return [field];
    const [min, max, step] = range.map(String);
    const slider = createElement("input", { type: "range", min, max, step, ariaLabel: name });
    this.#writers.push((value) => (slider.value = value === "none" ? min : formatValue(value)));
    slider.addEventListener("input", () => this.#edit(slider.valueAsNumber));
    // A drag that ends on a refused value raises no `change`.
    for (const type of ["change", "pointerup"]) slider.addEventListener(type, () => this.store.save());
    return [slider, field];
  }
}
