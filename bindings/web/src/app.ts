import type { AppMode } from "./app-mode";
import { getElement } from "./dom";
import { identifyFile, readFile, type NamedBytes } from "./files";
import { JoinMode } from "./join/mode";
import { buildLegend } from "./legend";
import { readLink, updateLink } from "./link";
import { addHandler, reportErrors, showNotice } from "./notice";
import { PlayMode } from "./play/mode";
import { Stage } from "./render/stage";
import { ViewMode } from "./view/mode";

const stage = new Stage(getElement("canvas", HTMLCanvasElement));
const modes = {
  play: new PlayMode(stage),
  view: new ViewMode(stage),
  join: new JoinMode(stage, (file) => openFiles([file])),
} satisfies Record<string, AppMode>;
type ModeName = keyof typeof modes;
const MODE_NAMES = Object.keys(modes) as ModeName[];
let active: { name: ModeName; controller: AbortController } | undefined;

function enterMode(name: ModeName): void {
  if (active?.name === name) return;
  active?.controller.abort();
  active = { name, controller: new AbortController() };
  document.body.dataset.mode = name;
  for (const tab of MODE_NAMES) getElement(`tab-${tab}`, HTMLButtonElement).ariaPressed = String(tab === name);
  updateLink({ mode: name === "play" ? [] : name });
  modes[name].enter(active.controller.signal);
}

function followLink(): void {
  const link = readLink();
  enterMode(MODE_NAMES.find((name) => name === link.get("mode")) ?? "play");
  reportErrors(() => modes.play.followLink(link));
  reportErrors(() => modes.view.followLink(link));
}

function openFiles(files: NamedBytes[]): void {
  showNotice("");
  const replays = files.filter((file) => identifyFile(file) === "replay");
  const others = files.filter((file) => !replays.includes(file));
  if (files.length === 1 && identifyFile(files[0]) === "token") {
    enterMode("join");
    modes.join.connect(files[0]);
  } else if (replays.length > 0) {
    if (others.length > 0) showNotice(`Opened only the replays, and not ${others.map(({ name }) => name).join(", ")}.`);
    enterMode("view");
    modes.view.open(replays);
  } else if (others.length > 0) {
    enterMode("play");
    modes.play.open(others);
  }
}

function readAndOpenFiles(files: Iterable<File>): void {
  reportErrors(async () => openFiles(await Promise.all([...files].map(readFile))));
}

const filePicker = getElement("files", HTMLInputElement);
addHandler("files", "change", () => {
  readAndOpenFiles(filePicker.files ?? []);
  // Otherwise picking the same file again, after editing it, would raise no event.
  filePicker.value = "";
});
for (const id of ["open", "open-token"]) addHandler(id, "click", () => filePicker.click());
addHandler("view-run", "click", () => openFiles([modes.play.writeReplay()]));
for (const name of MODE_NAMES) addHandler(`tab-${name}`, "click", () => enterMode(name));

for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") readAndOpenFiles(event.dataTransfer?.files ?? []);
  });
}

addEventListener("hashchange", followLink);
buildLegend();
followLink();
stage.animate((seconds) => reportErrors(() => active && modes[active.name].update(seconds)));
