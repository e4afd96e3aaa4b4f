// Keeps salted, random and clock-reading templates from rewriting an unchanged Secret: the claim records what is
// needed to render the same bytes again. The seed is stored masked by the data that it produced, so the annotation
// alone gives neither the random values nor a way to confirm a guess: every guess unmasks to a plausible seed.

import { createHash } from "node:crypto";
import { Chance, type Chances, freshChances } from "../../content/chance.js";
import { type Content, type Fetched, makeContent } from "../../content/content.js";
import type { Bytes } from "../../content/go/bytes.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import type { Claim } from "../claims/claims.js";
import { previousOf } from "../generated/slot.js";

export interface StableContent {
  content: Content;
  replay?: Claim["replay"];
}

/** The keys of `keepPrevious` are left out, so that setting it keeps what a template has drawn. */
function masked(
  { generated }: DeclaredSecret,
  seed: Buffer,
  data: ReadonlyMap<string, Bytes>,
  all: Iterable<string>,
): Buffer {
  const keys = [...all].filter((key) => !(generated?.keepPrevious && key.endsWith(previousOf(""))));
  const mask = createHash("sha256")
    .update(JSON.stringify(keys.sort().map((key) => [key, data.get(key)])))
    .digest();
  return Buffer.from(mask.map((byte, index) => byte ^ (seed[index] ?? 0)));
}

function makeContentWith(secret: DeclaredSecret, fetched: Fetched, chances: Chances): StableContent {
  const content = makeContent(secret, fetched, chances);
  const { hidden, visible } = chances;
  const seal = hidden.usedSeed && masked(secret, hidden.usedSeed, content.data, content.data.keys()).toString("base64");
  const salt = visible.usedSeed?.toString("base64");
  return {
    content,
    replay: seal || salt || hidden.usedClock || visible.usedClock ? { time: hidden.time, seal, salt } : undefined,
  };
}

export function makeStableContent(
  secret: DeclaredSecret,
  fetched: Fetched,
  liveData: ReadonlyMap<string, Bytes>,
  claims: Claim[],
): StableContent {
  for (const { replay, keys = [] } of claims) {
    if (!replay) continue;
    const [seal, salt] = [replay.seal, replay.salt].map((text) =>
      text?.length === 44 ? Buffer.from(text, "base64") : undefined,
    );
    const hidden = new Chance(seal && masked(secret, seal, liveData, keys), replay.time);
    const again = makeContentWith(secret, fetched, { hidden, visible: new Chance(salt, replay.time) });
    const { data } = again.content;
    if (
      [...data.keys()].every((key) => keys.includes(key) || key.endsWith(previousOf(""))) &&
      keys.every((key) => data.has(key) && data.get(key) === liveData.get(key))
    )
      return again;
  }
  return makeContentWith(secret, fetched, freshChances());
}
