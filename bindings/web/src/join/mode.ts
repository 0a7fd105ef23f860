import { Client, Pose, type ClientStatus, type ClientWorld, type MatchResult, type RenderPose } from "surefoot";
import type { AppMode } from "../app-mode";
import { createElement, getElement, setOptions, setText } from "../dom";
import { downloadFile, type NamedBytes } from "../files";
import { Keyboard } from "../keyboard";
import { addHandler, getErrorMessage } from "../notice";
import { CameraRig } from "../render/camera";
import type { Stage } from "../render/stage";
import { WorldView } from "../render/world-view";
import { StateTable } from "../state-table";
import { RESTING_PITCH, STEERING_BINDINGS, Steering, lockPointerOnClick } from "../steering";

const STATUS_TEXTS: Record<ClientStatus, string> = {
  connecting: "Connecting…",
  waiting: "Waiting for the match to start…",
  playing: "In the match",
  reconnecting: "The connection was lost. Reconnecting…",
  closed: "Not connected",
};

const spectateSelect = getElement("spectate", HTMLSelectElement);

/** A player or a spectator in the match of a `surefoot serve`. */
export class JoinMode implements AppMode {
  readonly #keyboard = new Keyboard(STEERING_BINDINGS);
  readonly #playerCamera: CameraRig;
  readonly #spectatorCamera: CameraRig;
  readonly #steering: Steering;
  #client?: Client;
  #match?: { world: ClientWorld; view: WorldView; pose?: RenderPose };
  /** Aborted when another tab is entered. */
  #modeSignal = AbortSignal.abort();
  /** Aborted when the role changes. */
  #inputController = new AbortController();

  /** `onViewReplay` opens a replay or a dump in the View tab. */
  constructor(
    private readonly stage: Stage,
    private readonly onViewReplay: (file: NamedBytes) => void,
  ) {
    this.#playerCamera = new CameraRig(stage, ["seeThrough", "firstPerson", "chase"], RESTING_PITCH, 8);
    this.#spectatorCamera = new CameraRig(stage, ["seeThrough", "free", "chase", "firstPerson"], 32, 10);
    this.#steering = new Steering(this.#playerCamera);
    addHandler("leave", "click", () => this.#client?.close());
    addHandler("spectate", "change", () => this.#match?.view.resetInterpolation(Number(spectateSelect.value)));
  }

  get #camera(): CameraRig {
    return this.#client?.isSpectator ? this.#spectatorCamera : this.#playerCamera;
  }

  enter(signal: AbortSignal): void {
    this.#modeSignal = signal;
    this.#activate();
  }

  /** Leaves any match, and connects with `token`. */
  connect(token: NamedBytes): void {
    const client: Client = new Client(token.bytes, {
      input: (_, tickRate) =>
        this.#modeSignal.aborted ? {} : this.#steering.computeControls(this.#keyboard.poll(), tickRate),
      onStart: (world) => this.#startMatch(world, client.seat),
      onDesync: (bytes) => this.#logFile("A desync, from which the client recovers", { name: "client.dump", bytes }),
      onReplay: (bytes) => this.#logFile("The confirmed ticks", { name: "client.replay", bytes }),
      onEnd: (result) => this.#logResult(result),
    });
    this.#client?.free();
    this.#client = client;
    client.closed.catch((error: unknown) => this.#log("error", `${token.name}: ${getErrorMessage(error)}`));
  }

  update(seconds: number): void {
    const client = this.#client;
    client?.update();
    const status = client?.status ?? "closed";
    const role = client?.isSpectator ? " as a spectator" : `, in seat ${client?.seat}`;
    setText(getElement("join-status", HTMLElement), STATUS_TEXTS[status] + (status === "playing" ? role : ""));
    getElement("leave", HTMLButtonElement).disabled = status === "closed";

    const match = this.#match;
    if (!match || match.world !== client?.world) return;
    const { world, view } = match;
    if (client.isSpectator) this.#listCharacters(world, view);
    view.followPrediction(world);
    match.pose =
      view.draw(status === "playing" ? world.fraction : 1, { isFirstPerson: this.#camera.isInsideCharacter }) ??
      match.pose;
    this.#camera.update(seconds, world, match.pose);
    if (view.isAnimating) this.stage.invalidate();
  }

  #startMatch(world: ClientWorld, seat?: number): void {
    this.#match?.view.free();
    this.#match = { world, view: new WorldView(world, seat === undefined ? "Spectator" : `Seat ${seat}`, seat ?? 0) };
    spectateSelect.replaceChildren();
    spectateSelect.hidden = seat !== undefined;
    this.#activate();
  }

  #activate(): void {
    if (this.#modeSignal.aborted) return;
    this.#inputController.abort();
    this.#inputController = new AbortController();
    const signal = AbortSignal.any([this.#modeSignal, this.#inputController.signal]);
    const views = this.#match ? [this.#match.view] : [];
    this.stage.show(...views);
    StateTable.show(...views.map(({ table }) => table));
    this.#camera.listen(signal);
    if (!this.#match || this.#client?.isSpectator) return;
    this.#keyboard.listen(signal);
    lockPointerOnClick(this.stage.canvas, signal);
  }

  /** Offers the characters that are present, and follows the first if the followed one has left. */
  #listCharacters(world: ClientWorld, view: WorldView): void {
    const previous = spectateSelect.value;
    const ids = [...world.poses().filter((_, index) => index % Pose.stride === Pose.id)];
    setOptions(
      spectateSelect,
      ids.map((id) => [String(id), `Character ${id}`]),
    );
    if (spectateSelect.value !== previous) view.resetInterpolation(Number(spectateSelect.value));
  }

  #logResult({ inSync, tick, hash }: MatchResult): void {
    this.#log(
      inSync ? "" : "error",
      `The match ended ${inSync ? "in" : "out of"} sync at tick ${tick}, with the hash ${hash}`,
    );
  }

  #logFile(description: string, file: NamedBytes): void {
    const buttons = [
      createElement("button", { onclick: () => downloadFile(file) }, `Download ${file.name}`),
      createElement("button", { onclick: () => this.onViewReplay(file) }, "View it"),
    ];
    this.#log("", description, createElement("div", { className: "row fill" }, ...buttons));
  }

  #log(className: string, ...children: (Node | string)[]): void {
    getElement("join-log", HTMLElement).prepend(createElement("li", { className }, ...children));
  }
}
