import { Smoother, type ClientWorld, type Collider, type RenderPose, type Settings, type World } from "surefoot";
import * as THREE from "three";
import { StateTable } from "../state-table";
import { Contacts } from "./contacts";
import { Figures, type Look } from "./figures";
import { PALETTE, SIDE_COLOURS } from "./palette";
import { Scenery } from "./scenery";
import { discard } from "./stage";

const CROWD_COLOURS = ["#f4f1ea", "#8f9df5", "#f5a3c0", "#7fd8c5", "#f7dc7a"].map((colour) => new THREE.Color(colour));
const PROP_COLOUR = new THREE.Color(PALETTE.prop);

interface Poses {
  tick: number;
  characters: Float64Array;
  movers: Float64Array;
}

function areEqual(left: Float64Array, right: Float64Array): boolean {
  return left.length === right.length && left.every((value, index) => value === right[index]);
}

export interface DrawOptions {
  /** Leaves out the followed character, for a camera that is inside it. */
  isFirstPerson?: boolean;
  /** Draws only the followed character, translucent, over another view. */
  isOverlay?: boolean;
}

/** Draws a world and fills in its state table, with one character followed. It does not own the world. */
export class WorldView extends THREE.Group {
  readonly colliders: readonly Collider[];
  readonly table: StateTable;
  readonly #colour: THREE.Color;
  readonly #figures = new Figures("solid");
  readonly #overlay = new Figures("translucent");
  readonly #silhouette = new Figures("silhouette");
  readonly #contacts = new Contacts();
  /** The settings that the current frame has read, by profile. */
  readonly #settings = new Map<number, Settings | undefined>();
  /** Built on first use, which an overlay never makes. */
  #scenery?: Scenery;
  #smoother: Smoother;
  #previousPoses: Poses;
  #poses: Poses;
  /** The pose that the last frame drew for the followed character. */
  #drawnPose?: RenderPose;
  /** What the last frame showed, to tell whether the next one differs. */
  #drawn?: { key: string; previousPoses: Poses; poses: Poses };
  #isAnimating = true;

  constructor(
    readonly world: World,
    title: string,
    private followedId: number,
    sideIndex = 0,
  ) {
    super();
    this.colliders = world.level.colliders();
    this.table = new StateTable(title, this.colliders, sideIndex);
    this.#colour = new THREE.Color(SIDE_COLOURS[sideIndex]);
    this.add(this.#figures, this.#overlay, this.#silhouette, this.#contacts);
    this.#smoother = new Smoother(followedId);
    this.#smoother.observe(world);
    this.#previousPoses = this.#poses = this.#readPoses();
  }

  /** Whether the last {@link draw} changed the picture. */
  get isAnimating(): boolean {
    return this.#isAnimating;
  }

  /** Records the tick that the world has just reached. */
  observeTick(): void {
    [this.#previousPoses, this.#poses] = [this.#poses, this.#readPoses()];
    this.#smoother.observe(this.world);
  }

  /** In place of {@link observeTick}, for a world whose latest tick a rollback may have changed. */
  followPrediction(world: ClientWorld): void {
    if (world.tick !== this.#poses.tick) this.#previousPoses = this.#poses;
    this.#poses = this.#readPoses();
    this.#smoother.follow(world);
  }

  /** Records a tick that does not follow from the last, so that nothing is interpolated. */
  resetInterpolation(followedId = this.followedId): void {
    this.followedId = followedId;
    this.#smoother.free();
    this.#smoother = new Smoother(followedId);
    this.observeTick();
    this.#previousPoses = this.#poses;
  }

  /** Draws the moment `fraction` of the way between the last two ticks, and returns the followed character's pose. */
  draw(fraction: number, { isFirstPerson = false, isOverlay = false }: DrawOptions = {}): RenderPose | undefined {
    const [character, pose] = [this.world.character(this.followedId), this.#smoother.pose(fraction)];
    this.#settings.clear();
    this.#drawnPose = pose;
    this.table.update(this.world, character);

    const drawFigures = (figures: Figures, isDrawn: (id: number) => boolean) =>
      figures.draw(this.#previousPoses.characters, this.#poses.characters, fraction, (id, profile) =>
        isDrawn(id) ? this.#getLook(id, profile) : undefined,
      );
    const isFollowed = (id: number) => id === this.followedId;
    drawFigures(this.#figures, (id) => !isOverlay && !(isFirstPerson && isFollowed(id)));
    drawFigures(this.#overlay, (id) => isOverlay && isFollowed(id));
    drawFigures(this.#silhouette, (id) => !isFirstPerson && isFollowed(id));

    this.#contacts.visible = false;
    if (this.#scenery) this.#scenery.visible = !isOverlay;
    if (isOverlay) return pose;
    const scenery = this.#drawScenery(fraction);
    const settings = this.world.characterSettings(this.followedId);
    if (character && settings && pose) {
      scenery.markSteep(character.up, settings.slope_limit);
      this.#contacts.visible = !isFirstPerson;
      this.#contacts.show(character, pose.position, settings.radius);
    }
    this.#detectChange(
      JSON.stringify([isFirstPerson, pose, settings?.slope_limit, character?.contacts, scenery.version]),
    );
    return pose;
  }

  free(): void {
    discard(this);
    this.#smoother.free();
  }

  #drawScenery(fraction: number): Scenery {
    const { world } = this;
    if (!this.#scenery) this.add((this.#scenery = new Scenery(world.level, this.colliders)));
    this.#scenery.showEdits(world);
    const seconds = (world.tick + fraction) / world.tickRate;
    this.#scenery.move(this.#previousPoses.movers, this.#poses.movers, fraction, seconds);
    return this.#scenery;
  }

  /** `key` describes whatever the picture depends on but the poses of the last two ticks. */
  #detectChange(key: string): void {
    const drawn = this.#drawn;
    const isUnchanged = (poses: Poses) =>
      areEqual(poses.characters, this.#poses.characters) && areEqual(poses.movers, this.#poses.movers);
    this.#isAnimating =
      drawn?.key !== key || ![this.#previousPoses, drawn.previousPoses, drawn.poses].every(isUnchanged);
    this.#drawn = { key, previousPoses: this.#previousPoses, poses: this.#poses };
  }

  #readPoses(): Poses {
    return { tick: this.world.tick, characters: this.world.poses(), movers: this.world.moverPoses() };
  }

  #getLook(id: number, profile: number): Look {
    if (!this.#settings.has(profile)) this.#settings.set(profile, this.world.settings(profile));
    const isProp = this.#settings.get(profile)?.prop_friction !== "none";
    if (id === this.followedId) return { colour: this.#colour, isProp, position: this.#drawnPose?.position };
    return { colour: isProp ? PROP_COLOUR : CROWD_COLOURS[id % CROWD_COLOURS.length], isProp };
  }
}
