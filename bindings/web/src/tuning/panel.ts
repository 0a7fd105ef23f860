import { listPresets, presetSettings, type Preset, type Settings } from "surefoot";
import { createElement, getElement, setOptions, setText } from "../dom";
import { formatWords } from "../format";
import { addHandler, copyText } from "../notice";
import { GROUPS, PRESENTATIONS } from "./catalogue";
import { DEFAULT_SETTINGS, DESCRIPTIONS, areSettingsEqual, encodeTuning } from "./changes";
import { EXPORTERS } from "./export";
import { SettingRow } from "./setting-row";
import type { TuningStore } from "./store";

const OPEN_GROUP_COUNT = 2;
const PRESETS = ["default", ...listPresets()] as const;

const presetSelect = getElement("preset", HTMLSelectElement);
const formatSelect = getElement("export-format", HTMLSelectElement);
const exportPreview = getElement("export", HTMLPreElement);

function getPresetSettings(name: Preset | "default", tickRate: number): Settings {
  return name === "default" ? DEFAULT_SETTINGS : presetSettings(name, tickRate);
}

/** Every setting, the presets and the exports. */
export class TuningPanel {
  readonly #rows: SettingRow[];
  #settings = DEFAULT_SETTINGS;
  #tickRate = 60;

  constructor(private readonly store: TuningStore) {
    const order = Object.keys(PRESENTATIONS);
    const descriptions = DESCRIPTIONS.toSorted((left, right) => order.indexOf(left.name) - order.indexOf(right.name));
    this.#rows = descriptions.map((description) => new SettingRow(description, store));
    const groups = GROUPS.map((group, index) => {
      const rows = this.#rows.filter(({ description }) => PRESENTATIONS[description.name][0] === group);
      const summary = createElement("summary", {}, group);
      return createElement("details", { open: index < OPEN_GROUP_COUNT }, summary, ...rows.map((row) => row.element));
    });
    getElement("settings", HTMLElement).append(...groups);

    setOptions(presetSelect, [["", "custom"], ...PRESETS.map((name) => [name, formatWords(name)] as const)]);
    presetSelect.options[0].disabled = true;
    addHandler(
      "preset",
      "change",
      () => void store.replace(getPresetSettings(presetSelect.value as Preset, this.#tickRate)),
    );
    addHandler("undo", "click", () => store.undo());
    addHandler("export-format", "change", () => this.#showExport());
    addHandler("copy-settings", "click", () => copyText(exportPreview.textContent ?? "", "the settings"));
    addHandler("copy-tuning-link", "click", () => {
      const link = new URL(`#tuning=${encodeTuning(this.#settings)}`, location.href);
      return copyText(link.href, "a link to these settings");
    });
  }

  /** Shows the settings that the player has, in a match at `tickRate`. */
  show(settings: Settings, tickRate: number): void {
    [this.#settings, this.#tickRate] = [settings, tickRate];
    for (const row of this.#rows) row.show(settings[row.description.name]);
    presetSelect.value = PRESETS.find((name) => areSettingsEqual(getPresetSettings(name, tickRate), settings)) ?? "";
    getElement("undo", HTMLButtonElement).disabled = !this.store.canUndo;
    this.#showExport();
  }

  #showExport(): void {
    setText(exportPreview, EXPORTERS[formatSelect.value as keyof typeof EXPORTERS](this.#settings));
  }
}
