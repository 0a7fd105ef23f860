import { LevelBuilder, Scenario, type FileOptions, type Member, type Settings } from "surefoot";
import yardText from "../../../../examples/playground.toml?raw";
import { getImportName, identifyFile, type FileKind, type NamedBytes } from "../files";
import { PRESENTATIONS } from "../tuning/catalogue";
import { DEFAULT_SETTINGS, DESCRIPTIONS, areSettingsEqual } from "../tuning/changes";
import playgroundText from "./playground.toml?raw";

/** A scenario to play in. A level with no scenario is given an empty one. */
export interface Scene {
  name: string;
  scenario: Scenario;
  warnings: string[];
}

/** Files that were opened together, sorted by their part in a scene. */
export interface SceneFiles {
  scenario?: NamedBytes;
  /** The level files that the scenario does not refer to. They are imported with the user's options. */
  levels: NamedBytes[];
  /** Every file by name, and those that the scenario refers to by its paths. */
  byPath: Record<string, Uint8Array>;
}

const MODEL_KINDS: FileKind[] = ["obj", "gltf", "map", "baked"];
const HEIGHTMAP_KINDS: FileKind[] = ["png", "tiff", "raw"];

export function loadYard(): Scenario {
  return new Scenario(yardText, "playground.toml");
}

export function loadPlayground(): Scene {
  const yard = loadYard();
  const files = { "yard.level": yard.level.toBytes() };
  yard.free();
  return { name: "Playground", scenario: new Scenario(playgroundText, "Playground", { files }), warnings: [] };
}

export function sortFiles(files: NamedBytes[]): SceneFiles {
  const selectKinds = (kinds: FileKind[]) => files.filter((file) => kinds.includes(identifyFile(file)));
  const [scenario, second] = selectKinds(["scenario"]) as (NamedBytes | undefined)[];
  if (scenario && second) throw new Error(`Open one scenario at a time, not ${scenario.name} and ${second.name}.`);

  // A dropped file has no directory, so it stands for any path that ends in its name, and so do the files beside it.
  const paths = scenario ? Scenario.listLevelPaths(scenario.bytes, scenario.name) : [];
  const directories = new Set(["", ...paths.map((path) => path.replace(/[^/\\]*$/, ""))]);
  const entries = [...directories].flatMap((directory) => files.map((file) => [directory + file.name, file] as const));
  const referenced = entries.filter(([path]) => paths.includes(path)).map(([, file]) => file);

  // Beside a model, an image is its texture and not a heightmap.
  const models = selectKinds(MODEL_KINDS);
  const levels = (models.length > 0 ? models : selectKinds(HEIGHTMAP_KINDS)).filter(
    (file) => !referenced.includes(file),
  );
  if (!scenario && levels.length === 0) {
    const names = files.map(({ name }) => name).join(", ");
    throw new Error(`${names}: not a replay, a scenario, or a level (OBJ, glTF, Quake map, heightmap or baked).`);
  }
  return { scenario, levels, byPath: Object.fromEntries(entries.map(([path, { bytes }]) => [path, bytes])) };
}

/** `getOptions` gives the import options for a level file of a kind. */
export function loadScene(
  { scenario, levels, byPath }: SceneFiles,
  getOptions: (kind: FileKind) => FileOptions,
): Scene {
  const builder = new LevelBuilder();
  try {
    const warnings = levels.flatMap((file) => {
      const kind = identifyFile(file);
      const options = { ...getOptions(kind), buffers: kind === "gltf" ? byPath : {} };
      return builder.addFile(getImportName(file), file.bytes, options).map((warning) => `${file.name}: ${warning}`);
    });
    const loaded = new Scenario(scenario?.bytes ?? "tick_rate = 60", scenario?.name, {
      builder,
      files: scenario && byPath,
    });
    const name = [...(scenario ? [scenario] : []), ...levels].map((file) => file.name).join(", ");
    return { name, scenario: loaded, warnings: [...warnings, ...loaded.warnings()] };
  } finally {
    builder.free();
  }
}

/** The member of a scenario that the player takes over: its first character or bot. */
export function findPlayerMember(scenario: Scenario): Member | undefined {
  return scenario.cast().find(({ role }) => role !== "prop");
}

/** Whether the scene has nothing but a `[controller]`, as an export has. */
export function isSettingsOnly({ scenario }: Scene): boolean {
  return scenario.level.bounds() === null && scenario.cast().length === 0;
}

/** The scenario's settings for the player if it sets any, and otherwise `current` without another scene's up. */
export function chooseSettings({ scenario }: Scene, current: Settings): Settings {
  const member = findPlayerMember(scenario);
  const stated = (member && scenario.profileSettings(member.profile)) ?? scenario.settings();
  if (!areSettingsEqual(stated, DEFAULT_SETTINGS)) return stated;
  const upSettings = DESCRIPTIONS.filter(({ name }) => PRESENTATIONS[name][0] === "Up");
  return { ...current, ...Object.fromEntries(upSettings.map(({ name }) => [name, stated[name]])) };
}
