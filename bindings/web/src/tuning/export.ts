import type { SettingDescription, Settings } from "surefoot";
import { DEFAULT_SETTINGS, DESCRIPTIONS, formatValue, type SettingValue } from "./changes";

/** Each exporter writes only what differs from the defaults, which every reader starts from. */
export const EXPORTERS = { toml: formatToml, json: formatJson, rust: formatRust };

function listChanged(settings: Settings): SettingDescription[] {
  return DESCRIPTIONS.filter(({ name }) => settings[name] !== DEFAULT_SETTINGS[name]);
}

/** A literal that is valid in both TOML and JSON. */
function formatLiteral(value: SettingValue): string {
  return typeof value === "string" ? `"${value}"` : formatValue(value);
}

function formatToml(settings: Settings): string {
  const lines = listChanged(settings).map(({ name }) => `${name} = ${formatLiteral(settings[name])}\n`);
  return `[controller]\n${lines.join("")}`;
}

function formatJson(settings: Settings): string {
  const lines = listChanged(settings).map(({ name }) => `\n  "${name}": ${formatLiteral(settings[name])}`);
  return `{${lines.join()}\n}\n`;
}

function formatRust(settings: Settings): string {
  const lines = listChanged(settings).map(
    (setting) => `settings.${setting.group}.${setting.name} = ${formatRustValue(setting, settings[setting.name])};\n`,
  );
  return `let ${lines.length > 0 ? "mut " : ""}settings = surefoot::Settings::default();\n${lines.join("")}`;
}

function formatRustValue({ type, choice, isOptional }: SettingDescription, value: SettingValue): string {
  const text = formatValue(value);
  if (choice)
    return `surefoot::${choice.name}::${text.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())}`;
  if (type !== "number") return text;
  if (value === "none") return "None";
  const [integer, decimals = ""] = text.split(".");
  const scalar = decimals
    ? `from_ratio(${BigInt(integer + decimals)}, ${10 ** decimals.length})`
    : `from_int(${integer})`;
  return isOptional ? `Some(surefoot::math::Scalar::${scalar})` : `surefoot::math::Scalar::${scalar}`;
}
