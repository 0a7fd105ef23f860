import type { Character, Vec3 } from "surefoot";
import { getElement, resetCanvas, setText } from "../dom";

const WINDOW_SECONDS = 5;

interface Sample {
  position: Vec3;
  /** The speed across up, in m/s. */
  speed: number;
  /** The displacement along up, summed over all ticks. With a fixed up, it is the coordinate along it. */
  height: number;
  /** The latest jump up to this tick. */
  jump?: { startHeight: number; rise: number; tickCount: number; isOver: boolean };
}

const SERIES = [
  { key: "speed", unit: "m/s", colour: "#ff8a4c", minSpan: 5 },
  { key: "height", unit: "m", colour: "#38d0f5", minSpan: 2 },
] as const;

function dot(left: Vec3, right: Vec3): number {
  return left[0] * right[0] + left[1] * right[1] + left[2] * right[2];
}

/** Plots the player's speed and height over the last seconds, and measures its latest jump. */
export class MotionPlot {
  /** Indexed by tick. A tick without the player has none. */
  readonly #samples: (Sample | undefined)[] = [];

  /** Records the player at `tick`, and discards later samples. `hasJumped` is whether a jump began in that tick. */
  record(tick: number, player: Character | undefined, hasJumped: boolean): void {
    this.truncate(tick - 1);
    if (!player) return void this.#samples.push(undefined);
    const { position, velocity, up, footing } = player;
    const previous = this.#samples.at(-1);
    const height = dot(position, up) + (previous ? previous.height - dot(previous.position, up) : 0);
    const speed = Math.sqrt(Math.max(dot(velocity, velocity) - dot(velocity, up) ** 2, 0));
    const isAirborne = footing === "airborne";

    let jump = previous?.jump;
    // An air jump continues the jump before it.
    if (hasJumped && (jump?.isOver ?? true))
      jump = { startHeight: previous?.height ?? height, rise: 0, tickCount: 0, isOver: false };
    if (jump && !jump.isOver) {
      jump = {
        ...jump,
        rise: Math.max(jump.rise, height - jump.startHeight),
        tickCount: jump.tickCount + 1,
        isOver: !isAirborne,
      };
    }
    this.#samples.push({ position, speed, height, jump });
  }

  /** Discards the samples after `tick`. */
  truncate(tick: number): void {
    this.#samples.length = tick + 1;
  }

  draw(tickRate: number): void {
    const windowLength = WINDOW_SECONDS * tickRate;
    const samples = this.#samples.slice(-windowLength).filter((sample) => sample !== undefined);
    for (const { key, unit, colour, minSpan } of SERIES) {
      const values = samples.map((sample) => sample[key]);
      const min = key === "speed" ? 0 : Math.floor(Math.min(...values));
      const max = Math.max(Math.ceil(Math.max(...values)), min + minSpan);
      setText(
        getElement(`${key}-value`, HTMLElement),
        values.length > 0 ? `${values[values.length - 1].toFixed(2)} ${unit}` : "–",
      );
      drawSeries(getElement(`${key}-plot`, HTMLCanvasElement), values, windowLength, [min, max], colour);
    }
    const jump = samples.at(-1)?.jump;
    setText(
      getElement("jump-value", HTMLElement),
      jump ? `${jump.rise.toFixed(3)} m, ${(jump.tickCount / tickRate).toFixed(2)} s` : "–",
    );
  }
}

/** Draws `values`, which end at the right edge of a window of `windowLength` ticks. */
function drawSeries(
  canvas: HTMLCanvasElement,
  values: number[],
  windowLength: number,
  [min, max]: [number, number],
  colour: string,
): void {
  const context = resetCanvas(canvas);
  if (!context || values.length === 0) return;
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(context, { fillStyle: "#a3b0c5", font: "10px sans-serif", strokeStyle: colour, lineWidth: 1.5 });
  context.fillText(String(max), 3, 11);
  context.fillText(String(min), 3, height - 3);
  values.forEach((value, index) => {
    context.lineTo(
      width * (1 - (values.length - 1 - index) / windowLength),
      2 + ((height - 4) * (max - value)) / (max - min),
    );
  });
  context.stroke();
}
