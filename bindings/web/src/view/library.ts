import { Replay, SIMULATION_VERSION, type Verdict } from "surefoot";
import { createElement, getElement } from "../dom";
import type { NamedBytes } from "../files";
import { getErrorMessage } from "../notice";
import { WorkerPool } from "./worker-pool";

const MAX_CONCURRENT_VERIFICATIONS = 3;

/** A replay's file, and the URL from which it was fetched, if any. */
export interface ReplayFile extends NamedBytes {
  url?: string;
}

/** A replay that can be opened. It can be watched while it is being verified. */
export interface Recording extends ReplayFile {
  levelFingerprint: string;
  /** It is `undefined` if verification fails or is cancelled. */
  verdict: Promise<Verdict | undefined>;
}

function formatVerdict(verdict: Verdict): string {
  const { status, ticks, lastGoodTick, finalHash, simulationVersion, game, checkedGame, mismatch, damageOffset } =
    verdict;
  const scope = game === null || checkedGame ? "" : `\nMovement only: the rules of ${game} were not run`;
  const summary = `${ticks} ticks, ${finalHash?.slice(0, 16)}${scope}`;
  switch (status) {
    case "ok":
      return `Verified: ${summary}`;
    case "cut_short":
      return `${damageOffset === null ? "Cut short" : `Damaged at byte ${damageOffset}`}, and valid up to tick ${lastGoodTick}: ${summary}`;
    case "other_version":
      return `Recorded by simulation version ${simulationVersion}, which this release (version ${SIMULATION_VERSION}) does not know`;
    case "mismatch":
      return `Out of sync: ${mismatch?.message}`;
  }
}

function readLevelFingerprint(bytes: Uint8Array): string {
  const replay = new Replay(bytes, { stopAtDamage: true });
  const { fingerprint } = replay.level;
  replay.free();
  return fingerprint;
}

/** The list of replays, each with its verdict, of which one or two are selected to be shown. */
export class Library {
  readonly #pool = new WorkerPool(MAX_CONCURRENT_VERIFICATIONS);
  readonly #checkboxes = new Map<Recording, HTMLInputElement>();
  #selected: Recording[] = [];

  constructor(private readonly onSelect: (selected: Recording[]) => void) {}

  /** Lists and verifies `files`. Two are compared; so is one with a lone replay of its level that is on show. */
  add(files: ReplayFile[], mayJoinSelected = true): void {
    const rows = files.map((file) => this.#createRow(file));
    getElement("library", HTMLElement).prepend(...rows.map(({ row }) => row));
    const added = rows.flatMap(({ recording }) => recording ?? []);
    const isPair = mayJoinSelected && added.length === 1 && this.#selected.length === 1;
    if (isPair && added[0].levelFingerprint === this.#selected[0].levelFingerprint)
      this.#select([...this.#selected, ...added]);
    else if (added.length > 0) this.#select(added.length === 2 ? added : [added[0]]);
  }

  #createRow(file: ReplayFile): { row: HTMLElement; recording?: Recording } {
    const checkbox = createElement("input", { type: "checkbox", disabled: true });
    const removeButton = createElement("button", { title: "Close", ariaLabel: `Close ${file.name}` }, "×");
    const finding = createElement("pre", {});
    const row = createElement("li", {}, createElement("label", {}, checkbox, file.name), removeButton, finding);
    const showStatus = (status: string, text: string) =>
      void ([row.dataset.status, finding.textContent] = [status, text]);
    const showError = (error: unknown) => showStatus("invalid", getErrorMessage(error));
    const controller = new AbortController();
    removeButton.addEventListener("click", () => {
      controller.abort();
      row.remove();
    });
    try {
      const levelFingerprint = readLevelFingerprint(file.bytes);
      showStatus("checking", "Verifying…");
      const options = { label: `Verifying ${file.name}`, signal: controller.signal };
      const verdict = this.#pool.run("verifyReplay", [file.bytes], options).then((result) => {
        showStatus(result.status, formatVerdict(result));
        return result;
      }, showError);
      const recording = { ...file, levelFingerprint, verdict };
      this.#register(recording, checkbox, controller.signal);
      return { row, recording };
    } catch (error) {
      showError(error);
      return { row };
    }
  }

  /** Makes `checkbox` select `recording`, until `signal` is aborted. */
  #register(recording: Recording, checkbox: HTMLInputElement, signal: AbortSignal): void {
    const listOthers = () => this.#selected.filter((other) => other !== recording);
    this.#checkboxes.set(recording, checkbox);
    checkbox.disabled = false;
    checkbox.addEventListener("change", () =>
      this.#select(checkbox.checked ? [...listOthers().slice(-1), recording] : listOthers()),
    );
    signal.addEventListener("abort", () => {
      this.#checkboxes.delete(recording);
      if (checkbox.checked) this.#select(listOthers());
    });
  }

  #select(selected: Recording[]): void {
    this.#selected = selected;
    for (const [recording, checkbox] of this.#checkboxes) {
      checkbox.checked = selected.includes(recording);
      checkbox.dataset.side = String(selected.indexOf(recording));
    }
    this.onSelect(selected);
  }
}
