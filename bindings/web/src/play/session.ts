import { Simulation, type Command, type Settings, type SpawnPoint } from "surefoot";
import type { KeyState } from "../keyboard";
import { showNotice } from "../notice";
import { WorldView } from "../render/world-view";
import type { Steering } from "../steering";
import type { SettingName } from "../tuning/changes";
import type { TuningStore } from "../tuning/store";
import { makeAbilityCommands } from "./abilities";
import { MotionPlot } from "./plot";
import { Run } from "./run";
import { findPlayerMember, type Scene } from "./scene";
import { findStartPoints } from "./start-search";

const REWIND_SPEED = 2;
/** A player who falls this far below the level respawns. */
const MAX_FALL_METRES = 60;

/** Where the player can start, the default first: the scenario's position, the level's spawn points, or its floors. */
export function listStartPoints({ scenario }: Scene): SpawnPoint[] {
  const simulation = new Simulation(scenario);
  try {
    const marked = simulation.level.spawnPoints();
    const position = findPlayerMember(scenario)?.position;
    if (position) {
      const first = marked.find((point) => point.position.join() === position.join());
      return [first ?? { name: "", position, yaw: 0 }, ...marked.filter((point) => point !== first)];
    }
    return marked.length > 0 ? marked : findStartPoints(simulation);
  } finally {
    simulation.free();
  }
}

/** One run in a scene, from a start to the next restart: its view, its plot, and the user's settings applied to it. */
export class PlaySession {
  readonly run: Run;
  readonly view: WorldView;
  readonly plot = new MotionPlot();
  readonly #minHeight: number;
  /** The settings that the user has set since the scenario's last `configure`, which they override. */
  readonly #editedNames = new Set<SettingName>();
  #areSettingsStale = false;
  #isRespawnDue = false;

  /** `onConfigured` is called when the scenario changes the result of {@link computeSettings}. */
  constructor(
    scene: Scene,
    private respawnPoint: SpawnPoint,
    private readonly store: TuningStore,
    private readonly steering: Steering,
    private readonly onConfigured: () => void,
  ) {
    this.run = new Run(scene.scenario, respawnPoint.position, store.settings);
    const { simulation, playerId, player } = this.run;
    this.view = new WorldView(simulation, scene.name, playerId);
    this.#minHeight = Math.min(simulation.level.bounds()?.min[1] ?? 0, respawnPoint.position[1]) - MAX_FALL_METRES;
    this.plot.record(0, player, false);
    steering.face(respawnPoint.yaw);
  }

  /** The user's settings, with those that the scenario has configured since. */
  computeSettings(): Settings {
    const configured = Object.entries(this.run.findConfiguredSettings());
    const unedited = configured.filter(([name]) => !this.#editedNames.has(name as SettingName));
    return { ...this.store.settings, ...Object.fromEntries(unedited) };
  }

  /** Applies the user's change to these settings in the next tick. */
  markEdited(names: SettingName[]): void {
    for (const name of names) this.#editedNames.add(name);
    this.#areSettingsStale = true;
  }

  /** Moves the player to `point` in the next tick, and after any later fall. */
  respawnAt(point: SpawnPoint): void {
    this.respawnPoint = point;
    this.#isRespawnDue = true;
  }

  step(keys: KeyState<string>): void {
    const { run } = this;
    const { simulation, player, playerId, scenarioProfile } = run;
    const isRespawning = this.#isRespawnDue || (player !== undefined && player.position[1] < this.#minHeight);
    const commands: Command[] = [];
    if (this.#areSettingsStale) commands.push(...run.makeSettingsCommands(this.computeSettings()));
    if (player) commands.push(...makeAbilityCommands(player, keys, simulation.tickRate));
    if (isRespawning) {
      commands.push(run.makeRespawnCommand(this.respawnPoint.position));
      this.steering.face(this.respawnPoint.yaw);
    }
    run.step(this.steering.computeControls(keys, simulation.tickRate), commands);

    this.#isRespawnDue = false;
    this.#areSettingsStale = run.player?.profile !== player?.profile;
    if (run.scenarioProfile !== scenarioProfile) {
      this.#editedNames.clear();
      this.onConfigured();
    }
    const events = simulation.events();
    for (const event of events) {
      // A scenario's own `spawn_tick` for the player is refused, because the player is already there.
      const isExpected = event.character === playerId && event.type === "refused" && event.command >= commands.length;
      if (event.type === "refused" && !isExpected) showNotice(`Refused: ${event.reason}`);
    }
    this.plot.record(
      simulation.tick,
      run.player,
      events.some(({ type, character }) => type === "jumped" && character === playerId),
    );
    if (isRespawning) this.view.resetInterpolation();
    else this.view.observeTick();
  }

  /** Undoes play, but not tuning: the user's settings apply again in the next tick. */
  rewind(): void {
    const { scenarioProfile } = this.run;
    this.run.rewind(REWIND_SPEED);
    this.plot.truncate(this.run.simulation.tick);
    this.view.observeTick();
    this.#areSettingsStale = true;
    if (this.run.scenarioProfile !== scenarioProfile) this.onConfigured();
  }

  free(): void {
    this.view.free();
    this.run.simulation.free();
  }
}
