import { vectorAt, type Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import * as wasm from "./module.js";

/** A PCG32 generator. A seed gives the same sequence here as in Rust and C, on every machine. */
export class Random extends Handle {
  /** @internal */
  readonly raw: wasm.Random;

  /** `seed` is an integer, modulo 2⁶⁴. */
  constructor(seed: number | bigint) {
    super();
    this.raw = new wasm.Random(BigInt(seed));
  }

  /** The generator's whole state. Save it and set it again to roll back. */
  get bits(): bigint {
    return this.raw.get_bits();
  }

  set bits(bits: bigint) {
    this.raw.set_bits(bits);
  }

  /** 32 uniform bits. */
  nextUint32(): number {
    return this.raw.next_u32();
  }

  /** A uniform integer from `min` to `max`, both inclusive. */
  nextInt(min: number, max: number): number {
    return this.raw.next_int(min, max);
  }

  /** A uniform multiple of 2⁻²⁰ from `min` to `max`, both inclusive. */
  nextNumber(min: number, max: number): number {
    return this.raw.next_number(min, max);
  }

  /** True with a `probability` from 0 to 1. */
  nextBoolean(probability: number): boolean {
    return this.raw.next_bool(probability);
  }

  /** A uniform direction within `halfAngle` degrees of `axis`. The default is the whole sphere. */
  nextDirection(axis: Vec3 = [0, 1, 0], halfAngle = 180): Vec3 {
    return vectorAt(this.raw.next_direction(new Float64Array(axis), halfAngle), 0);
  }
}
