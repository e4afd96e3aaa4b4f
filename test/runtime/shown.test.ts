import { expect, it } from "vitest";
import { asInput, type Declaration } from "../../runtime/declarations/declared-input.js";

it.for([
  [200, [200]],
  [401, [200, 200, 1]],
] as const)("shows each of %i Secrets once, in entries of %j", ([count, sizes]) => {
  const keys = Array.from({ length: count }, (_, index) => [`s${index}`, [`shop/${index}`]] as [string, string[]]);
  const all = keys.map((one) => ({ namespace: "shop", store: "vault", remoteKeys: Object.fromEntries([one]) }));

  const shown = asInput(all, true, false) as Declaration[];

  expect(shown.map(({ remoteKeys }) => Object.keys(remoteKeys).length)).toEqual(sizes);
  expect(shown.flatMap(({ remoteKeys }) => Object.entries(remoteKeys))).toEqual(keys);
  for (const entry of shown) expect(entry).toMatchObject({ namespace: "shop", store: "vault" });
});
