import { presetSettings, resolveSettings, type Settings } from "surefoot";
import { updateLink } from "../link";
import { readStored, writeStored } from "../storage";
import { areSettingsEqual, decodeTuning, encodeTuning, type SettingName, type SettingValue } from "./changes";

const MAX_UNDO_COUNT = 50;

/** The stored tunings, oldest first, without any that this version cannot read. */
function loadTunings(): Settings[] {
  const stored = readStored("tunings");
  return (Array.isArray(stored) ? stored : []).flatMap((text) => {
    try {
      return [decodeTuning(String(text))];
    } catch {
      return [];
    }
  });
}

/** The user's settings. They belong to no level or run, and are kept in the browser's storage and in the page's URL. */
export class TuningStore {
  readonly #undoStack = loadTunings();
  /** A first visit starts with the preset in which every movement mode is enabled. */
  #settings = this.#undoStack.pop() ?? presetSettings("parkour", 60);

  /** `onChange` receives the names of the settings that the user has set. */
  constructor(private readonly onChange: (names: SettingName[]) => void) {}

  get settings(): Settings {
    return this.#settings;
  }

  get canUndo(): boolean {
    return this.#undoStack.length > 0;
  }

  /** Changes one setting, or throws if the result would be invalid. Call {@link save} once the edit is over. */
  edit(name: SettingName, value: SettingValue): void {
    this.#settings = resolveSettings({ ...this.#settings, [name]: value });
    this.onChange([name]);
  }

  /** Replaces every setting, in a way that {@link undo} reverses. Returns whether any has changed. */
  replace(settings: Settings): boolean {
    if (areSettingsEqual(settings, this.#settings)) return false;
    if (this.#undoStack.push(this.#settings) > MAX_UNDO_COUNT) this.#undoStack.shift();
    this.#assign(settings);
    return true;
  }

  undo(): void {
    this.#assign(this.#undoStack.pop() ?? this.#settings);
  }

  save(): void {
    writeStored("tunings", [...this.#undoStack, this.#settings].map(encodeTuning));
    updateLink({ tuning: encodeTuning(this.#settings) });
  }

  #assign(settings: Settings): void {
    this.#settings = settings;
    this.save();
    this.onChange(Object.keys(settings) as SettingName[]);
  }
}
