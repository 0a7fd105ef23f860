import type { RenderPose } from "surefoot";
import type { AppMode } from "../app-mode";
import { Clock } from "../clock";
import { getElement, setOptions, setText } from "../dom";
import { claimKey } from "../focus";
import { readInteger, updateLink } from "../link";
import { addHandler, copyText, reportErrors, showNotice } from "../notice";
import { CameraRig } from "../render/camera";
import type { Stage } from "../render/stage";
import { StateTable } from "../state-table";
import { Analysis } from "./analysis";
import { showDifferences } from "./differences";
import { EventList } from "./event-list";
import { Library, type Recording, type ReplayFile } from "./library";
import { Playback } from "./playback";
import { SAMPLE_URLS, fetchGoldenReplays, fetchReplay } from "./samples";
import { Timeline } from "./timeline";

/** Browsers limit how often a page may rewrite its URL, so a scrub is written only once it has paused this long. */
const LINK_DELAY_MILLISECONDS = 300;

const followSelect = getElement("follow", HTMLSelectElement);
const speedSelect = getElement("speed", HTMLSelectElement);

/** A moment in a replay. */
interface Moment {
  tick: number;
  characterId?: number;
}

/** Replays: verified, scrubbed and compared. */
export class ViewMode implements AppMode {
  readonly #library = new Library((selected) => reportErrors(() => this.#showRecordings(selected)));
  readonly #timeline = new Timeline((tick) => this.#pauseAt({ tick }));
  readonly #eventList = new EventList(
    ({ tick, character }) => this.#pauseAt({ tick, characterId: character ?? undefined }),
    (entries) => this.#timeline.setEvents(entries),
  );
  readonly #clock = new Clock();
  readonly #camera: CameraRig;
  #isActive = false;
  #shown?: { playback: Playback; analysis: Analysis };
  #isPlaying = false;
  /** Where to go in the next frame. Deferring it merges the many requests of a scrub. */
  #requestedTick?: number;
  /** Whether the user or a link has chosen a tick, which a desync that is found later must not override. */
  #hasChosenTick = false;
  /** A link's moment, until a replay is opened. If the link names files, it applies only to those. */
  #pendingLink?: { moment: Moment; fileNames: string[] };
  #linkTimer?: number;
  #isDirty = true;
  #pose?: RenderPose;
  #wasFirstPerson = false;

  constructor(private readonly stage: Stage) {
    this.#camera = new CameraRig(stage, ["seeThrough", "free", "chase", "firstPerson"], 32, 10);
    this.#camera.yaw = 40;
    addHandler("sample", "click", async () => this.open(await Promise.all(SAMPLE_URLS.map(fetchReplay))));
    addHandler("golden", "click", async () => this.open(await fetchGoldenReplays()));
    addHandler("toggle", "click", () => this.#togglePlaying());
    addHandler("back", "click", () => this.#stepBy(-1));
    addHandler("forward", "click", () => this.#stepBy(1));
    addHandler("follow", "change", () => this.#follow(Number(followSelect.value)));
    addHandler("copy-tick-link", "click", () => this.#copyLink());
  }

  enter(signal: AbortSignal): void {
    this.#isActive = true;
    signal.addEventListener("abort", () => (this.#isActive = false));
    this.#camera.listen(signal);
    addEventListener("keydown", (event) => this.#handleKey(event), { signal });
    this.#showOnStage();
  }

  open(files: ReplayFile[]): void {
    this.#library.add(files);
  }

  async followLink(link: URLSearchParams): Promise<void> {
    if (link.get("mode") !== "view") return;
    const [tick, characterId, urls] = [
      readInteger(link, "tick"),
      readInteger(link, "character"),
      link.getAll("replay"),
    ];
    const moment = tick === undefined ? undefined : { tick, characterId };
    const shownUrls = this.#shown?.playback.sides.flatMap(({ recording }) => recording.url ?? []);
    if (shownUrls?.join() === urls.join()) return moment && this.#pauseAt(moment);
    const fileNames = link.getAll("file");
    this.#pendingLink = moment && { moment, fileNames };
    if (urls.length > 0) this.#library.add(await Promise.all(urls.map(fetchReplay)), false);
    else if (moment) showNotice(`Open ${fileNames.join(" and ") || "the replay"} to go to tick ${moment.tick}.`);
  }

  update(seconds: number): void {
    const playback = this.#shown?.playback;
    if (!playback) return;
    const dueCount = this.#clock.advance(seconds, playback.world.tickRate * Number(speedSelect.value));
    const [requestedTick, wasPlaying] = [this.#requestedTick, this.#isPlaying];
    // Should a seek throw, playback stays paused.
    [this.#requestedTick, this.#isPlaying] = [undefined, false];
    if (requestedTick !== undefined) playback.seek(requestedTick);
    else if (wasPlaying) for (let count = 0; count < dueCount; count++) playback.seek(playback.tick + 1);
    this.#isPlaying = wasPlaying && playback.tick < playback.lastTick;

    const isFirstPerson = this.#camera.isInsideCharacter;
    if (this.#isDirty || wasPlaying || isFirstPerson !== this.#wasFirstPerson) {
      [this.#isDirty, this.#wasFirstPerson] = [false, isFirstPerson];
      this.#pose = playback.draw(this.#isPlaying ? this.#clock.fraction : 1, isFirstPerson) ?? this.#pose;
      this.#showControls(playback);
      this.stage.invalidate();
    }
    this.#camera.update(seconds, playback.world, this.#pose);
  }

  #showRecordings(recordings: Recording[]): void {
    const playback = recordings.length > 0 ? new Playback(recordings) : undefined;
    this.#shown?.analysis.cancel();
    this.#shown?.playback.free();
    this.#shown = playback && { playback, analysis: new Analysis(playback.sides) };
    [this.#isPlaying, this.#hasChosenTick, this.#requestedTick, this.#pose] = [
      recordings.length === 1,
      false,
      undefined,
      undefined,
    ];
    for (const id of ["transport", "events"]) getElement(id, HTMLElement).hidden = !playback;
    setText(getElement("comparison", HTMLElement), "");
    this.#timeline.setDesync();
    this.#eventList.setEntries([], []);
    showDifferences([]);
    this.#showOnStage();
    if (!this.#shown) return this.#writeLink();

    const moment = this.#takeLinkedMoment(recordings);
    this.#follow(moment?.characterId ?? this.#shown.playback.followedId);
    if (moment) this.#pauseAt({ tick: moment.tick });
    this.#analyse(this.#shown.playback, this.#shown.analysis);
  }

  #takeLinkedMoment(recordings: Recording[]): Moment | undefined {
    const { moment, fileNames = [] } = this.#pendingLink ?? {};
    this.#pendingLink = undefined;
    return fileNames.length === 0 || recordings.some(({ name }) => fileNames.includes(name)) ? moment : undefined;
  }

  #analyse(playback: Playback, analysis: Analysis): void {
    reportErrors(async () => {
      const { message, desync } = await analysis.findDesync();
      setText(getElement("comparison", HTMLElement), message);
      this.#timeline.setDesync(desync?.tick);
      if (this.#hasChosenTick) return;
      if (desync) this.#pauseAt(desync);
      else if (playback.sides.length === 2) this.#isPlaying = true;
    });
    reportErrors(async () => {
      await analysis.applyVerdicts();
      this.#requestedTick ??= playback.tick;
      this.#isDirty = true;
    });
    reportErrors(async () => this.#eventList.setEntries(await analysis.listEvents(), playback.sides[0].view.colliders));
  }

  #showOnStage(): void {
    if (!this.#isActive) return;
    this.#isDirty = true;
    this.stage.show(...(this.#shown ? [this.#shown.playback, this.#shown.analysis] : []));
    StateTable.show(...(this.#shown?.playback.sides.map(({ view }) => view.table) ?? []));
  }

  #showControls(playback: Playback): void {
    const { firstTick, lastTick, tick, followedId } = playback;
    this.#timeline.setRange(firstTick, lastTick);
    this.#timeline.showTick(tick);
    this.#eventList.showTick(tick);
    // The list would be unreadable in motion, and costly for a crowd.
    showDifferences(this.#isPlaying ? [] : playback.listDifferences());
    setText(getElement("toggle", HTMLButtonElement), this.#isPlaying ? "Pause" : "Play");
    // The followed character stays in the list while it is absent.
    const ids = [...new Set([followedId, ...playback.listCharacters()])].sort((left, right) => left - right);
    setOptions(
      followSelect,
      ids.map((id) => [String(id), `Character ${id}`]),
    );
    if (followSelect.value !== String(followedId)) followSelect.value = String(followedId);
    clearTimeout(this.#linkTimer);
    this.#linkTimer = setTimeout(() => this.#writeLink(), LINK_DELAY_MILLISECONDS);
  }

  #writeLink(): void {
    const playback = this.#shown?.playback;
    const recordings = playback?.sides.map(({ recording }) => recording) ?? [];
    updateLink({
      replay: recordings.flatMap(({ url }) => url ?? []),
      file: recordings.flatMap(({ url, name }) => (url ? [] : name)),
      tick: playback ? String(playback.tick) : [],
      character: playback ? String(playback.followedId) : [],
    });
  }

  /** The link leaves out the tuning, which would replace that of whoever opens it. */
  #copyLink(): Promise<void> {
    this.#writeLink();
    return copyText(location.href.replace(/&tuning=[^&]*/, ""), `a link to tick ${this.#shown?.playback.tick}`);
  }

  #handleKey(event: KeyboardEvent): void {
    const tickCount = event.shiftKey ? (this.#shown?.playback.world.tickRate ?? 1) : 1;
    const actions: Record<string, (() => void) | undefined> = {
      Space: () => this.#togglePlaying(),
      ArrowLeft: () => this.#stepBy(-tickCount),
      ArrowRight: () => this.#stepBy(tickCount),
      KeyP: () => this.#eventList.selectAdjacent(-1),
      KeyN: () => this.#eventList.selectAdjacent(1),
    };
    const action = actions[event.code];
    if (action && claimKey(event)) action();
  }

  #follow(characterId: number): void {
    if (!this.#shown) return;
    const { playback, analysis } = this.#shown;
    playback.follow(characterId);
    this.#isDirty = true;
    reportErrors(async () => {
      await analysis.trace(characterId);
      this.stage.invalidate();
    });
  }

  #togglePlaying(): void {
    const playback = this.#shown?.playback;
    this.#isPlaying = !this.#isPlaying;
    if (playback && this.#isPlaying && playback.tick === playback.lastTick) this.#requestedTick ??= playback.firstTick;
    this.#isDirty = this.#hasChosenTick = true;
  }

  #stepBy(tickCount: number): void {
    this.#pauseAt({ tick: (this.#requestedTick ?? this.#shown?.playback.tick ?? 0) + tickCount });
  }

  #pauseAt({ tick, characterId }: Moment): void {
    [this.#requestedTick, this.#isPlaying] = [tick, false];
    this.#isDirty = this.#hasChosenTick = true;
    this.#eventList.showTick(tick);
    if (characterId !== undefined && characterId !== this.#shown?.playback.followedId) this.#follow(characterId);
  }
}
