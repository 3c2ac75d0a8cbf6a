const WEYL_STEP = 0x9e3779b9;

/**
 * A seeded generator whose whole state is one 32-bit number: a Weyl sequence through MurmurHash3's finaliser.
 * Every stored recording depends on these exact numbers, so they must never change.
 */
export class Random {
  constructor(public state: number) {}

  readonly below = (limit: number): number => {
    if (!Number.isInteger(limit) || limit < 1) throw new RangeError(`random(${limit}) needs a whole number above 0`);
    this.state = (this.state + WEYL_STEP) >>> 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return Math.floor((((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * limit);
  };
}
