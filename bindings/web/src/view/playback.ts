import { Pose, type Difference, type RenderPose, type World } from "surefoot";
import * as THREE from "three";
import { StateTable } from "../state-table";
import type { Recording } from "./library";
import { Side } from "./side";

/** One or two replays, kept at the same tick. */
export class Playback extends THREE.Group {
  readonly sides: Side[];
  tick = 0;
  followedId = 0;

  constructor(recordings: Recording[]) {
    super();
    this.sides = recordings.map((recording, index) => new Side(recording, index));
    this.add(...this.sides.map(({ view }) => view));
    this.seek(this.firstTick);
    this.follow(this.listCharacters().at(0) ?? 0);
  }

  get firstTick(): number {
    return Math.min(...this.sides.map(({ replay }) => replay.firstTick));
  }

  get lastTick(): number {
    return Math.max(...this.sides.map(({ lastTick }) => lastTick));
  }

  /** The world whose level is drawn: the first that holds the current tick. */
  get world(): World {
    return this.#primarySide.replay;
  }

  /** Whether there are two states at the current tick, of one simulation version. */
  get isComparable(): boolean {
    const [left, right] = this.sides;
    return (
      this.sides.length === 2 &&
      left.hasData &&
      right.hasData &&
      left.replay.simulationVersion === right.replay.simulationVersion
    );
  }

  get #primarySide(): Side {
    return this.sides.find(({ hasData }) => hasData) ?? this.sides[0];
  }

  /** The ids of the characters that are present now, on either side. */
  listCharacters(): number[] {
    const ids = this.sides.flatMap(({ replay }) => [
      ...replay.poses().filter((_, index) => index % Pose.stride === Pose.id),
    ]);
    return [...new Set(ids)].sort((left, right) => left - right);
  }

  /** Every field in which the two states differ now, those of the followed character first. */
  listDifferences(): Difference[] {
    if (!this.isComparable) return [];
    const isFollowed = ({ character }: Difference) => Number(character === this.followedId);
    return this.sides[0].replay
      .differences(this.sides[1].replay)
      .sort((left, right) => isFollowed(right) - isFollowed(left));
  }

  seek(tick: number): void {
    this.tick = THREE.MathUtils.clamp(tick, this.firstTick, this.lastTick);
    for (const side of this.sides) side.seek(this.tick);
    // A side may have just found that it ends earlier.
    if (this.tick > this.lastTick) this.seek(this.lastTick);
  }

  follow(characterId: number): void {
    this.followedId = characterId;
    for (const { view } of this.sides) view.resetInterpolation(characterId);
  }

  /** Draws the moment `fraction` of the way from the last tick, and returns the pose for the camera to follow. */
  draw(fraction: number, isFirstPerson: boolean): RenderPose | undefined {
    const primary = this.#primarySide;
    const poses = this.sides.map((side) => {
      const { view, replay, hasData, lastTick } = side;
      view.visible = hasData || side === primary;
      const pose = view.visible ? view.draw(fraction, { isFirstPerson, isOverlay: side !== primary }) : undefined;
      if (!hasData) view.table.clear(`none: it plays ticks ${replay.firstTick} to ${lastTick}`);
      return pose;
    });
    const [left, right] = this.sides.map(({ view }) => view.table);
    if (right) StateTable.highlightDifferences(left, right, this.isComparable);
    return poses.find(Boolean);
  }

  free(): void {
    this.removeFromParent();
    for (const side of this.sides) side.free();
  }
}
