import { defaultSettings, describeSettings, resolveSettings, type Settings } from "surefoot";
import { formatExact } from "../format";

export type SettingName = keyof Settings;
export type SettingValue = Settings[SettingName];

export const DEFAULT_SETTINGS = defaultSettings();
export const DESCRIPTIONS = describeSettings();

/** The entries of `settings` that differ from `base`, in order of declaration. */
export function findChanges(settings: Settings, base = DEFAULT_SETTINGS): Partial<Settings> {
  const changed = DESCRIPTIONS.filter(({ name }) => settings[name] !== base[name]);
  return Object.fromEntries(changed.map(({ name }) => [name, settings[name]]));
}

export function areSettingsEqual(left: Settings, right: Settings): boolean {
  return DESCRIPTIONS.every(({ name }) => left[name] === right[name]);
}

export function formatValue(value: SettingValue): string {
  return typeof value === "number" ? formatExact(value) : String(value);
}

/** The differences from the defaults, as in `max_speed:6,foot:flat`, for a URL or for storage. */
export function encodeTuning(settings: Settings): string {
  return Object.entries(findChanges(settings))
    .map(([name, value]) => `${name}:${formatValue(value)}`)
    .join();
}

/** The inverse of {@link encodeTuning}. It throws if a name or a value is invalid. */
export function decodeTuning(text: string): Settings {
  const decodeEntry = (entry: string) => {
    const [name, value = ""] = entry.split(":");
    if (value === "true" || value === "false") return [name, value === "true"];
    return [name, /^-?[\d.]+$/.test(value) ? Number(value) : value];
  };
  return resolveSettings(Object.fromEntries(text.split(",").filter(Boolean).map(decodeEntry)) as Partial<Settings>);
}
