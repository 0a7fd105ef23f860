import { resolveSettings, type Settings, type SpawnPoint } from "surefoot";
import type { AppMode } from "../app-mode";
import { Clock } from "../clock";
import { getElement, setText } from "../dom";
import { downloadFile, identifyFile, type NamedBytes } from "../files";
import { Keyboard } from "../keyboard";
import { addHandler, getErrorMessage, showNotice } from "../notice";
import { CameraRig } from "../render/camera";
import type { Stage } from "../render/stage";
import { StateTable } from "../state-table";
import { RESTING_PITCH, STEERING_BINDINGS, Steering, lockPointerOnClick } from "../steering";
import { decodeTuning } from "../tuning/changes";
import { TuningPanel } from "../tuning/panel";
import { TuningStore } from "../tuning/store";
import { readImportOptions, resetImportOptions, showImportMessages } from "./import-panel";
import { ModeList } from "./mode-list";
import {
  chooseSettings,
  isSettingsOnly,
  loadPlayground,
  loadScene,
  sortFiles,
  type Scene,
  type SceneFiles,
} from "./scene";
import { PlaySession, listStartPoints } from "./session";
import { StartPicker } from "./start-picker";

const BINDINGS = { ...STEERING_BINDINGS, KeyF: "fly", KeyG: "glide", KeyR: "rewind", KeyT: "respawn" } as const;

/** Keyboard and mouse on a live simulation. */
export class PlayMode implements AppMode {
  readonly #keyboard = new Keyboard(BINDINGS);
  readonly #clock = new Clock();
  readonly #store = new TuningStore((names) => {
    this.#session.markEdited(names);
    this.#showSettings();
  });
  readonly #tuningPanel = new TuningPanel(this.#store);
  readonly #modeList = new ModeList((mode) =>
    this.#respawnAt(this.#startPoints.findIndex(({ name }) => name === mode)),
  );
  readonly #camera: CameraRig;
  readonly #steering: Steering;
  #scene = loadPlayground();
  /** The files that were last opened, to import again with other options. */
  #files?: SceneFiles;
  #startPoints = listStartPoints(this.#scene);
  #startIndex = 0;
  #session: PlaySession;
  /** Aborted when another tab is entered. */
  #modeSignal = AbortSignal.abort();
  /** Aborted when the controls pass between the player and the picker. */
  #inputController = new AbortController();
  #picker?: StartPicker;

  constructor(private readonly stage: Stage) {
    this.#camera = new CameraRig(stage, ["seeThrough", "firstPerson", "chase"], RESTING_PITCH, 8);
    this.#steering = new Steering(this.#camera);
    this.#session = this.#createSession(this.#scene, this.#startPoints[0]);
    this.#showScene();
    addHandler("restart", "click", () => this.#restart());
    addHandler("download", "click", () => downloadFile(this.writeReplay()));
    addHandler("choose-start", "click", () => (this.#picker ? this.#controlPlayer() : this.#openPicker()));
    addHandler("import-options", "change", () => this.#importFiles(false));
    addHandler("playground", "click", () => {
      resetImportOptions([]);
      showImportMessages([]);
      this.#openScene(loadPlayground(), true);
    });
  }

  enter(signal: AbortSignal): void {
    this.#modeSignal = signal;
    signal.addEventListener("abort", () => document.body.classList.remove("rewinding"));
    addEventListener("keydown", ({ code }) => code === "Escape" && this.#picker && this.#controlPlayer(), { signal });
    this.#controlPlayer();
    this.#showSession();
  }

  followLink(link: URLSearchParams): void {
    const tuning = link.get("tuning");
    try {
      if (tuning !== null) this.#adoptSettings(decodeTuning(tuning), "the link");
    } catch (cause) {
      throw new Error(`The link's settings were not used: ${getErrorMessage(cause)}`, { cause });
    }
  }

  /** Opens a scene, or settings alone as JSON or as a scenario that has only a `[controller]`. */
  open(files: NamedBytes[]): void {
    if (files.length === 1 && identifyFile(files[0]) === "settings") {
      const changes = JSON.parse(new TextDecoder().decode(files[0].bytes)) as Partial<Settings>;
      return this.#adoptSettings(resolveSettings(changes), files[0].name);
    }
    this.#files = sortFiles(files);
    resetImportOptions(this.#files.levels);
    this.#importFiles(true);
  }

  writeReplay(): NamedBytes {
    const { run } = this.#session;
    const stem = this.#scene.name.toLowerCase().replace(/\.\w+(, .*)?$/, "");
    return { name: `${stem}-${run.simulation.tick}.replay`, bytes: run.writeReplay() };
  }

  update(seconds: number): void {
    if (this.#picker) return this.#picker.update(seconds);
    const { run, view, plot } = this.#session;
    const { tickRate } = run.simulation;
    for (let dueCount = this.#clock.advance(seconds, tickRate); dueCount > 0; dueCount--) {
      const keys = this.#keyboard.poll();
      if (keys.pressed.has("respawn")) this.#respawnAt((this.#startIndex + 1) % this.#startPoints.length);
      if (document.body.classList.toggle("rewinding", keys.held.has("rewind"))) this.#session.rewind();
      else this.#session.step(keys);
    }
    const pose = view.draw(this.#clock.fraction, { isFirstPerson: this.#camera.isInsideCharacter });
    this.#camera.update(seconds, run.simulation, pose);
    plot.draw(tickRate);
    this.#modeList.showActive(run.player?.mode);
    if (view.isAnimating) this.stage.invalidate();
  }

  /** `isNew` is false when the same files are imported with other options, which keeps the user's settings. */
  #importFiles(isNew: boolean): void {
    if (!this.#files) return;
    try {
      const scene = loadScene(this.#files, readImportOptions);
      showImportMessages(scene.warnings);
      if (!isSettingsOnly(scene)) return this.#openScene(scene, isNew);
      this.#adoptSettings(scene.scenario.settings(), scene.name);
      scene.scenario.free();
    } catch (error) {
      showImportMessages([getErrorMessage(error)]);
      throw error;
    }
  }

  #openScene(scene: Scene, isNew: boolean): void {
    const startPoints = listStartPoints(scene);
    if (isNew) this.#adoptSettings(chooseSettings(scene, this.#store.settings), scene.name);
    this.#replaceSession(scene, startPoints[0]);
    this.#scene.scenario.free();
    [this.#scene, this.#startPoints, this.#startIndex] = [scene, startPoints, 0];
    this.#showScene();
  }

  #adoptSettings(settings: Settings, source: string): void {
    if (this.#store.replace(settings)) showNotice(`Now using the settings of ${source}. Undo brings back yours.`);
  }

  #restart(): void {
    this.#startIndex = 0;
    this.#replaceSession(this.#scene, this.#startPoints[0]);
    this.#showSettings();
  }

  #createSession(scene: Scene, start: SpawnPoint): PlaySession {
    return new PlaySession(scene, start, this.#store, this.#steering, () => this.#showSettings());
  }

  #replaceSession(scene: Scene, start: SpawnPoint): void {
    const session = this.#createSession(scene, start);
    if (this.#picker) this.#controlPlayer();
    this.#session.free();
    this.#session = session;
    this.#showSession();
  }

  #respawnAt(startIndex: number): void {
    if (this.#picker) this.#controlPlayer();
    this.#startIndex = startIndex;
    this.#session.respawnAt(this.#startPoints[startIndex]);
  }

  #resetInput(): AbortSignal {
    this.#inputController.abort();
    this.#inputController = new AbortController();
    return AbortSignal.any([this.#modeSignal, this.#inputController.signal]);
  }

  #controlPlayer(): void {
    const signal = this.#resetInput();
    this.#picker = undefined;
    this.#keyboard.listen(signal);
    this.#camera.listen(signal);
    lockPointerOnClick(this.stage.canvas, signal);
  }

  #openPicker(): void {
    const { simulation, player } = this.#session.run;
    const playerPosition = (player ?? this.#startPoints[0]).position;
    this.#picker = new StartPicker(this.stage, simulation, playerPosition, this.#resetInput(), (position) => {
      this.#startPoints.unshift({ name: "", position, yaw: this.#camera.yaw });
      this.#respawnAt(0);
    });
  }

  #showScene(): void {
    setText(getElement("scene-name", HTMLElement), this.#scene.name);
    this.#modeList.showStations(this.#startPoints.map(({ name }) => name));
    this.#showSettings();
  }

  #showSession(): void {
    this.stage.show(this.#session.view);
    StateTable.show(this.#session.view.table);
  }

  #showSettings(): void {
    const settings = this.#session.computeSettings();
    this.#tuningPanel.show(settings, this.#session.run.simulation.tickRate);
    this.#modeList.showSettings(settings);
  }
}
