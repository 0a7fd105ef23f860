import {
  Simulation,
  type Character,
  type Command,
  type Controls,
  type Scenario,
  type Settings,
  type Vec3,
} from "surefoot";
import { DEFAULT_SETTINGS, areSettingsEqual, findChanges } from "../tuning/changes";
import { findPlayerMember } from "./scene";

/** A rewind simulates at most this many ticks again. */
const SNAPSHOT_INTERVAL = 30;

interface LogEntry {
  controls: Controls;
  commands: Command[];
  /** The profile that the scenario had last given the player when the tick ended. */
  scenarioProfile: number;
}

/** A match with one player. It keeps what each tick was given, so it can be rewound and written as a replay. */
export class Run {
  readonly simulation: Simulation;
  readonly playerId: number;
  /** The player at the current tick, unless the scenario has removed it. */
  player?: Character;
  /** The entry of the table of settings that holds the user's, once they differ from the scenario's. */
  readonly #ownProfile: number;
  readonly #initialProfile: number;
  readonly #log: LogEntry[] = [];
  readonly #snapshots: Uint8Array[];

  /** The player is present from tick 0, at `position` and with `settings`, whatever `spawn_tick` the scenario gives it. */
  constructor(
    private readonly scenario: Scenario,
    position: Vec3,
    settings: Settings,
  ) {
    const simulation = (this.simulation = new Simulation(scenario));
    const member = findPlayerMember(scenario);
    this.playerId = member?.id ?? scenario.cast().length;
    this.#ownProfile = simulation.profileCount;
    this.#initialProfile = member?.profile ?? 0;
    this.#readPlayer();
    if (this.player?.position.join() !== position.join()) simulation.apply(this.makeRespawnCommand(position));
    this.#readPlayer();
    simulation.apply(...this.makeSettingsCommands(settings));
    this.#readPlayer();
    this.#snapshots = [simulation.snapshot()];
  }

  /** The profile that the scenario has last given the player, which a `configure` command changes. */
  get scenarioProfile(): number {
    return this.#log.at(-1)?.scenarioProfile ?? this.#initialProfile;
  }

  /** The settings that the scenario's `configure` commands have changed for the player so far. */
  findConfiguredSettings(): Partial<Settings> {
    const [current, initial] = [this.scenarioProfile, this.#initialProfile].map((profile) =>
      this.simulation.settings(profile),
    );
    return findChanges(current ?? DEFAULT_SETTINGS, initial);
  }

  /** The commands that give the player `settings`, which are none if it has them. */
  makeSettingsCommands(settings: Settings): Command[] {
    const current = this.player && this.simulation.settings(this.player.profile);
    if (!current || areSettingsEqual(current, settings)) return [];
    const profile = this.#ownProfile;
    return [
      { type: "setSettings", profile, settings },
      { type: "setProfile", character: this.playerId, profile },
    ];
  }

  makeRespawnCommand(position: Vec3): Command {
    const character = this.playerId;
    if (this.player) return { type: "teleport", character, position };
    const up = findPlayerMember(this.scenario)?.up ?? this.scenario.computeUp(position);
    return { type: "spawn", character, position, up, profile: this.scenarioProfile };
  }

  step(controls: Controls, commands: Command[]): void {
    const entry = { controls, commands, scenarioProfile: this.scenarioProfile };
    this.#playTick(this.simulation, entry);
    this.#log.push(entry);
    this.#readPlayer();
    if (this.player && this.player.profile !== this.#ownProfile) entry.scenarioProfile = this.player.profile;
    if (this.#log.length % SNAPSHOT_INTERVAL === 0) this.#snapshots.push(this.simulation.snapshot());
  }

  /** Undoes `tickCount` ticks, as if they had never been played. */
  rewind(tickCount: number): void {
    this.#log.length = Math.max(this.#log.length - tickCount, 0);
    this.#snapshots.length = Math.floor(this.#log.length / SNAPSHOT_INTERVAL) + 1;
    this.simulation.restore(this.#snapshots[this.#snapshots.length - 1]);
    for (const entry of this.#log.slice(this.simulation.tick)) this.#playTick(this.simulation, entry);
    this.#readPlayer();
  }

  /** The replay file. A recording cannot be rewound, so the match is played again for it. */
  writeReplay(): Uint8Array {
    const simulation = new Simulation(this.scenario);
    try {
      simulation.restore(this.#snapshots[0]);
      simulation.startRecording();
      for (const entry of this.#log) this.#playTick(simulation, entry);
      return simulation.finishRecording();
    } finally {
      simulation.free();
    }
  }

  #playTick(simulation: Simulation, { controls, commands }: LogEntry): void {
    simulation.step([{ character: this.playerId, ...controls }], commands);
  }

  #readPlayer(): void {
    this.player = this.simulation.character(this.playerId);
  }
}
