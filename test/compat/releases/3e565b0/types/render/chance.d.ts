export declare const SEED_BYTES = 32;
/**
 * The clock and the randomness that one rendering sees. The same seed and time give the same Secret again, which is
 * how a salted template is found to be unchanged.
 */
export declare class Chance {
    #private;
    readonly time: number;
    usedClock: boolean;
    constructor(seed?: Buffer, time?: number);
    /** Undefined unless the rendering drew from it. */
    get usedSeed(): Buffer | undefined;
    now(): number;
    bytes(count: number): Buffer;
    /** Uniform in [0, bound): 128 bits leave no measurable bias for a 64-bit bound. */
    below(bound: bigint): bigint;
}
/** Two streams, so that what shows in key names, labels and annotations says nothing about the data. */
export interface Chances {
    hidden: Chance;
    visible: Chance;
}
export declare function freshChances(): Chances;
