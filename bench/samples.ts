// Repeats measurements and keeps every sample, so that two figures can share them.

export interface Measure {
  name: string;
  times: number;
  once(): Promise<number>;
}

export const samples: Record<string, number[]> = {};

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** The measures take turns, and turns at going first, so that a drift in the machine's speed weighs on each alike. */
export async function mediansOf(...measures: Measure[]) {
  for (let round = 0; round < Math.max(...measures.map(({ times }) => times)); round++) {
    for (const { name, times, once } of round % 2 === 0 ? measures : measures.toReversed()) {
      samples[name] ??= [];
      if (round >= times || round < samples[name].length) continue;
      samples[name].push(await once());
      console.error(`bench: ${name}: ${samples[name][round].toFixed(2)}`);
    }
  }
  return measures.map(({ name }) => median(samples[name]));
}

export async function ratioOf(dividend: Measure, divisor: Measure) {
  const [above, below] = await mediansOf(dividend, divisor);
  return above / below;
}
