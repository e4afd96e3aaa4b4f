import { type Cipher, createCipheriv, randomBytes } from "node:crypto";

export const SEED_BYTES = 32;

/**
 * The clock and the randomness that one rendering sees. The same seed and time give the same Secret again, which is
 * how a salted template is found to be unchanged.
 */
export class Chance {
  usedClock = false;
  /** How much randomness the rendering has drawn. */
  drawnBits = 0;
  /** From when a certificate that it issued is to be renewed. */
  renewAt = Infinity;
  #seed?: Buffer;
  #stream?: Cipher;

  constructor(
    seed?: Buffer,
    readonly time: number = Date.now(),
  ) {
    this.#seed = seed;
  }

  /** Undefined unless the rendering drew from it. */
  get usedSeed(): Buffer | undefined {
    return this.#stream && this.#seed;
  }

  now(): number {
    this.usedClock = true;
    return this.time;
  }

  bytes(count: number, bits = count * 8): Buffer {
    this.drawnBits += bits;
    this.#seed ??= randomBytes(SEED_BYTES);
    this.#stream ??= createCipheriv("aes-256-ctr", this.#seed, Buffer.alloc(16));
    return this.#stream.update(Buffer.alloc(count));
  }

  /** Uniform in [0, bound): 128 bits leave no measurable bias for a 64-bit bound. */
  below(bound: bigint): bigint {
    return BigInt(`0x${this.bytes(16, Math.log2(Number(bound))).toString("hex")}`) % bound;
  }
}

/** Two streams, so that what shows in key names, labels and annotations says nothing about the data. */
export interface Chances {
  hidden: Chance;
  visible: Chance;
}

export function freshChances(): Chances {
  const hidden = new Chance();
  return { hidden, visible: new Chance(undefined, hidden.time) };
}
