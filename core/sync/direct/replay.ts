// Keeps salted, random and clock-reading templates from rewriting an unchanged Secret. The claim records one of two
// things, and neither lets the annotation alone confirm a guess of a value.
//
// - A print, where the data has enough randomness. The templates are rendered a second time, with a seed that follows
//   from the data, and the print is a short hash of both. The true seed is forgotten, and with it all that the template
//   drew and discarded, such as the key of an authority.
// - A seal, where a guess could cover the little randomness too. It is the seed, masked by the data that it produced,
//   so every guess unmasks to a plausible seed.

import { createHash } from "node:crypto";
import { Chance, type Chances, freshChances } from "../../content/chance.js";
import { type Content, type Fetched, makeContent } from "../../content/content.js";
import type { Bytes } from "../../content/go/bytes.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import type { Claim } from "../claims/claims.js";
import { previousOf } from "../generated/slot.js";

type Data = ReadonlyMap<string, Bytes>;

export interface StableContent {
  content: Content;
  replay?: Claim["replay"];
}

const PRINT_BYTES = 5;

const hashOf = (value: unknown): Buffer => createHash("sha256").update(JSON.stringify(value)).digest();
const masked = (seed: Buffer, mask: Buffer): Buffer => Buffer.from(mask.map((byte, at) => byte ^ (seed[at] ?? 0)));
const seedIn = (text?: string): Buffer | undefined => (text?.length === 44 ? Buffer.from(text, "base64") : undefined);

function differingBytes(a: Data, b: Data): number {
  const [one, other] = [a, b].map((data) => [...data].flat().join("")) as [string, string];
  return [...one].filter((byte, at) => byte !== other[at]).length;
}

class Rendering {
  constructor(
    private readonly secret: DeclaredSecret,
    private readonly fetched: Fetched,
  ) {}

  /** The keys of `keepPrevious` are left out of each hash, so that setting it keeps what a template has drawn. */
  private isPrevious(key: string): boolean {
    return this.secret.generated?.keepPrevious === true && key.endsWith(previousOf(""));
  }

  private hashOf(data: Data, keys: Iterable<string> = data.keys()): Buffer {
    return hashOf(
      [...keys]
        .filter((key) => !this.isPrevious(key))
        .sort()
        .map((key) => [key, data.get(key)]),
    );
  }

  /** The second rendering, with `data` in place of its own, and the print of both. */
  private printed(data: Data, time: number, salt?: Buffer): StableContent & { second: Data; chances: Chances } {
    const seed = this.hashOf(data);
    const chances = { hidden: new Chance(seed, time), visible: new Chance(salt, time) };
    const second = makeContent(this.secret, this.fetched, chances);
    const print = hashOf([seed, this.hashOf(second.data)]).toString("base64", 0, PRINT_BYTES);
    const own = [...data].filter(([key]) => !this.isPrevious(key));
    return {
      content: { ...second, data: new Map([...own, ...[...second.data].filter(([key]) => this.isPrevious(key))]) },
      replay: { time, print, salt: chances.visible.usedSeed?.toString("base64") },
      second: second.data,
      chances,
    };
  }

  withChances(chances: Chances): StableContent {
    const content = makeContent(this.secret, this.fetched, chances);
    const { hidden, visible } = chances;
    if (hidden.drawnBits >= PRINT_BYTES * 8) {
      const { second, replay, content: printed } = this.printed(content.data, hidden.time, visible.usedSeed);
      if (differingBytes(content.data, second) > PRINT_BYTES)
        return { content: { ...content, data: printed.data }, replay };
    }
    const seal = hidden.usedSeed && masked(hidden.usedSeed, this.hashOf(content.data)).toString("base64");
    const salt = visible.usedSeed?.toString("base64");
    const isStable = !(seal || salt || hidden.usedClock || visible.usedClock);
    return { content, replay: isStable ? undefined : { time: hidden.time, seal, salt } };
  }

  /** Undefined where the claim's data no longer follows from the templates and their inputs, or is to be renewed. */
  again({ replay, keys = [], hidden = [] }: Claim, liveData: Data, now: number): StableContent | undefined {
    if (!replay || keys.some((key) => !liveData.has(key))) return undefined;
    const [{ time, print }, seal, salt] = [replay, seedIn(replay.seal), seedIn(replay.salt)];
    const isFresh = (chances: Chances): boolean => now < Math.min(chances.hidden.renewAt, chances.visible.renewAt);
    if (print) {
      const { content, replay, chances } = this.printed(
        new Map([...liveData].filter(([key]) => keys.includes(key))),
        time,
        salt,
      );
      const hiddenKeys = new Set([...(content.hiddenKeys ?? []), ...hidden]);
      return replay?.print === print && isFresh(chances) ? { content: { ...content, hiddenKeys }, replay } : undefined;
    }
    const chances = {
      hidden: new Chance(seal && masked(seal, this.hashOf(liveData, keys)), time),
      visible: new Chance(salt, time),
    };
    const stable = this.withChances(chances);
    const { data } = stable.content;
    const isSame =
      [...data.keys()].every((key) => keys.includes(key) || key.endsWith(previousOf(""))) &&
      keys.every((key) => this.isPrevious(key) || data.get(key) === liveData.get(key));
    return isSame && isFresh(chances) ? stable : undefined;
  }
}

/** `now` is the time by which a certificate's age is judged. */
export function makeStableContent(
  secret: DeclaredSecret,
  fetched: Fetched,
  liveData: Data,
  claims: Claim[],
  now = Date.now(),
): StableContent {
  const rendering = new Rendering(secret, fetched);
  for (const claim of claims) {
    const stable = rendering.again(claim, liveData, now);
    if (stable) return stable;
  }
  return rendering.withChances(freshChances());
}
