import type { Mode, Settings } from "surefoot";
import { createElement, getElement, setText } from "../dom";
import { formatWords } from "../format";
import type { SettingName } from "../tuning/changes";

/** How to enter each mode, and the setting that disables it when it is 0 or `none`. */
const MODES: Record<Mode, { hint: string; setting?: SettingName }> = {
  walk: { hint: "stairs, ramps and movers" },
  swim: { hint: "enter water; look down to dive" },
  climb: { hint: "walk into a ladder", setting: "climb_speed" },
  mantle: { hint: "jump at a ledge", setting: "mantle_height" },
  wall_run: { hint: "jump along a wall, into it", setting: "wall_run_seconds" },
  crouch_slide: { hint: "sprint, then crouch", setting: "crouch_slide_speed" },
  fly: { hint: "F; Space rises" },
  custom: { hint: "hold G in the air to glide" },
};

/** The movement modes, with the active one marked. */
export class ModeList {
  readonly #rows;

  /** `onSelect` is called with the mode whose button was clicked. */
  constructor(onSelect: (mode: Mode) => void) {
    this.#rows = (Object.keys(MODES) as Mode[]).map((mode) => {
      const button = createElement(
        "button",
        { onclick: () => onSelect(mode), title: "Go to its station" },
        formatWords(mode),
      );
      const hint = createElement("span", { className: "hint" });
      button.dataset.mode = mode;
      getElement("modes", HTMLElement).append(button, hint);
      return { mode, button, hint };
    });
  }

  /** Enables the button of each mode that has a spawn point of its name. */
  showStations(spawnPointNames: string[]): void {
    for (const { mode, button } of this.#rows) button.disabled = !spawnPointNames.includes(mode);
  }

  showSettings(settings: Settings): void {
    for (const { mode, hint } of this.#rows) {
      const { setting } = MODES[mode];
      const isDisabled = setting && (settings[setting] === 0 || settings[setting] === "none");
      setText(hint, isDisabled ? `off: set ${setting}` : MODES[mode].hint);
    }
  }

  showActive(active?: Mode): void {
    for (const { mode, button } of this.#rows) button.classList.toggle("active", mode === active);
  }
}
