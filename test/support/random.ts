/** A small seeded generator whose sequence no upgrade of a library can change. */
export function seeded(seed: number) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
  const below = (bound: number) => Math.floor(next() * bound);
  return {
    chance: (odds: number) => next() < odds,
    below,
    pick: <T>(items: readonly T[]) => items[below(items.length)] as T,
  };
}
