// What a declaration's generators give to its Secret. A kept value comes from where it is stored. A token comes from the
// key that the claim records for it, or from the token Secret, and it is asked for again when that is in doubt.

import { freshChances } from "../../content/chance.js";
import { type Content, type Fetched, makeContent } from "../../content/content.js";
import type { Values } from "../../content/keys.js";
import type { Generated, Lease } from "../../generators/generator.js";
import { type DataObject, dataOf, targetOf } from "../../kube/objects.js";
import { digestOf, randomId } from "../../schema/digest.js";
import { listOf, within } from "../../schema/errors.js";
import {
  type DeclaredSecret,
  type ExternalSecretSpec,
  generatorUses,
  isPeriodic,
  merges,
} from "../../schema/external-secret.js";
import { needlessSettings } from "../../schema/generated.js";
import { cached } from "../../schema/lazy.js";
import { defined, durationMs } from "../../schema/shapes.js";
import type { DeclaredStore } from "../../schema/store.js";
import { type Claim, type GeneratedEntry, type Generations, readClaims } from "../claims/claims.js";
import { claimAmong } from "../generated/copies.js";
import { cannotReshape, GeneratedValues } from "../generated/ensure.js";
import { expectedKeys, layoutOfTemplates, withPreviousKeys } from "../generated/inputs.js";
import { previousOf, type Use, useOf } from "../generated/slot.js";
import { type Copy, isRaised, nextVersion } from "../generated/value.js";
import type { DirectContext } from "../run/context.js";
import type { Sourced } from "../sources/admission.js";
import type { ClusterView } from "../sources/cluster.js";
import { checkForDirect, findGenerator, TOKEN_REFRESH } from "../sources/generators.js";
import { Lessors, lessorsOf } from "./leases.js";
import { hasSeveralSources, readTokens, storedTokenIds, type Tokens } from "./token-secret.js";

export interface Filled {
  /** The declaration with its generators as plain sources, and their values. Undefined where the data stays as `asClaimed` has it. */
  sources?: { secret: DeclaredSecret; fetched: Fetched };
  asClaimed?: Content;
  recordOf(content: Content): Generations | undefined;
}

/** What the live Secret gives of a token. */
interface Token {
  use: Use;
  /** Undefined where it must be asked for. */
  entry?: GeneratedEntry;
  /** Undefined where they are only inside what a template made, so that the data must stay as it is. */
  values?: Values;
  /** Set where only its age makes it due, so that a renewal of its lease would do. */
  aged?: GeneratedEntry;
}

/** Whether each run asks for its values, and nothing records them. */
const isReadAnew = ({ generator, declared }: Use): boolean =>
  generator.lifetime === "fixed" || generator.isRead?.(declared.spec) === true;

/** When a token is asked for again. One that is recorded with no life and no age is due at once. */
function renewalOf(
  { renew, asked = renew ? Infinity : 0 }: GeneratedEntry,
  use: Use,
  spec: ExternalSecretSpec,
): number {
  const interval = spec.refreshInterval ?? (use.declared.isInline ? TOKEN_REFRESH : "1h");
  return Math.min(renew ?? Infinity, isPeriodic(spec) ? asked + (durationMs(interval) ?? 0) : Infinity);
}

/** Finds the generators that the declaration names. */
export async function findUses(secret: DeclaredSecret, cluster: ClusterView): Promise<Use[]> {
  const uses: Use[] = [];
  for (const { index, ref } of generatorUses(secret.spec))
    uses.push(
      useOf(secret, index, await within({ field: `dataFrom[${index}]` }, () => findGenerator(secret, ref, cluster))),
    );
  if (secret.generated && !uses.some(({ generator }) => generator.lifetime === "kept"))
    throw needlessSettings(secret.generated);
  return uses;
}

export class Generation {
  /** Undefined where it has only tokens. */
  readonly values?: GeneratedValues;
  private readonly secret: DeclaredSecret;
  private readonly fresh = new Map<Use, Generated & { at: number }>();
  private tokens: Token[] = [];
  private stored: Tokens = new Map();
  /** The ids under which this run stores a token for the first time. */
  private readonly newIds = new Map<Use, string>();
  /** By the id of their lease. */
  private readonly renewed = new Map<string | undefined, GeneratedEntry>();

  private constructor(
    sourced: Sourced,
    private readonly uses: Use[],
    private readonly context: DirectContext,
    isTakenOver: (key: string) => boolean,
  ) {
    this.secret = sourced.secret;
    if (uses.some(({ generator }) => generator.lifetime === "kept"))
      this.values = new GeneratedValues(sourced, uses, context, isTakenOver);
  }

  static async of(
    sourced: Sourced,
    context: DirectContext,
    isTakenOver = (_: string) => false,
  ): Promise<Generation | undefined> {
    const uses = await findUses(sourced.secret, context.cluster);
    for (const { field, declared } of context.askController ? [] : uses)
      within({ field }, () => checkForDirect(declared));
    if (uses.length === 0) return undefined;
    const generation = new Generation(sourced, uses, context, isTakenOver);
    await generation.run(uses.filter(isReadAnew));
    return generation;
  }

  /** Has no effect. */
  async read(readLive: Promise<DataObject | undefined>): Promise<void> {
    await this.values?.read(readLive);
    if (storedTokenIds(readClaims(await readLive).claims).length > 0)
      this.stored = await readTokens(this.context.api, targetOf(this.secret));
  }

  /** Those that the token Secret must have, if the claim names them. */
  get tokensToStore(): Tokens {
    return new Map(
      this.tokens.flatMap(({ use, entry, values = this.fresh.get(use)?.values }) => {
        const id = entry?.storedAs ?? this.newIds.get(use);
        return id && values ? [[id, values]] : [];
      }),
    );
  }

  /** The keys that the declaration gives, as far as they show before a generator has run. */
  get keys(): string[] {
    return expectedKeys(this.secret, this.uses);
  }

  get warnings(): string[] {
    const isInDoubt = ({ declared, generator }: Use): boolean =>
      !declared.isInline && !generator.isLocal && generator.lifetime === "kept" && isPeriodic(this.secret.spec);
    return this.uses
      .filter(isInDoubt)
      .map(
        ({ field }) =>
          `the answer for ${field} is kept, where ESO would ask again each hour. Set refreshInterval if it expires, or refreshPolicy "CreatedOnce"`,
      );
  }

  private get dueTokens(): Use[] {
    return this.tokens.flatMap(({ use, entry }) => (entry || this.fresh.has(use) ? [] : use));
  }

  /** What must be generated before the Secret can be written, for a message. */
  get pending(): string | undefined {
    const due = this.tokens.filter(({ use }) => this.dueTokens.includes(use));
    const kinds = listOf([...new Set(due.map(({ use }) => use.declared.kind))]);
    const tokens = kinds && `a ${due.some(({ aged }) => aged?.lease) ? "renewed or new" : "new"} ${kinds}`;
    return [this.values?.pending, tokens].filter(Boolean).join(" and ") || undefined;
  }

  /** Whether that would ask a server. */
  get isRemote(): boolean {
    const due = this.values?.decisions.flatMap(({ due, slot }) => (due ? slot.use : [])) ?? [];
    return [...due, ...this.dueTokens].some(({ generator }) => !generator.isLocal);
  }

  get lessors(): DeclaredStore[] {
    return lessorsOf(this.uses.map(({ declared }) => declared));
  }

  /** Those of the credentials that this run was issued. */
  get newLeases(): Lease[] {
    return [...this.fresh.values()].flatMap(({ lease }) => lease ?? []);
  }

  /** The earliest end of what it has only read. */
  get readExpires(): number {
    return Math.min(...this.uses.filter(isReadAnew).map((use) => this.fresh.get(use)?.expires ?? Infinity));
  }

  /** Renews a lease where that is allowed, and asks anew for the other tokens that are due. */
  async askForTokens(live: DataObject | undefined): Promise<void> {
    const lessors = new Lessors(this.lessors, this.context.logins, this.secret.metadata.namespace);
    for (const { aged, use } of this.tokens) {
      const entry = aged && !this.fresh.has(use) && (await lessors.renew(aged));
      if (entry) this.renewed.set(entry.lease?.id, entry);
    }
    this.tokens = this.findTokens(live, this.claimOn(live));
    await this.run(this.dueTokens);
  }

  private async run(uses: Use[]): Promise<void> {
    for (const use of uses) {
      const [{ field, declared }, at] = [use, Date.now()];
      const given = await within({ field }, () =>
        this.context.logins.generate(declared, this.secret.metadata.namespace),
      );
      this.fresh.set(use, { ...given, at });
    }
  }

  private readonly specOf = ({ declared }: Use): string => digestOf([declared.spec, this.secret.forceSync], 12);

  private claimOn(live: DataObject | undefined): Claim | undefined {
    const { secret } = this;
    const { claims } = readClaims(live);
    const named = claims.filter(({ resource }) => resource === secret.resource);
    return claimAmong(named, false, this.keys) ?? claimAmong(claims, merges(secret), this.keys);
  }

  private findTokens(live: DataObject | undefined, claim: Claim | undefined): Token[] {
    const [{ secret, uses }, data] = [this, dataOf(live)];
    const entries =
      claim?.made && !isRaised(secret, claim.made) ? (claim.made.entries ?? []).filter(({ spec }) => spec) : [];
    const unmatched = entries.filter(({ id }) => !uses.some((use) => use.id === id));
    const isFrozen = (): boolean => this.values?.decisions.some(({ frozen }) => frozen) === true;
    const tokens = uses.flatMap((use): Token[] => {
      if (use.generator.lifetime !== "token" || isReadAnew(use)) return [];
      const moved = unmatched.findIndex(({ id }) => id.startsWith(`${use.declared.kind} `));
      const found = entries.find(({ id }) => id === use.id) ?? (moved < 0 ? undefined : unmatched.splice(moved, 1)[0]);
      const entry = this.renewed.get(found?.lease?.id) ?? found;
      if (!entry || entry.spec !== this.specOf(use)) return [{ use }];
      if (entry === found && renewalOf(entry, use, secret.spec) <= Date.now()) return [{ use, aged: entry }];
      const stored = this.stored.get(entry.storedAs ?? "");
      if (stored) return [{ use, entry, values: stored }];
      // An immutable Secret from before tokens were stored waits for its next one, as an upgrade replaces no Secret.
      const mustStay = isFrozen() || (live?.immutable && !entry.storedAs);
      if (entry.partial && hasSeveralSources(secret) && !mustStay) return [{ use }];
      if ((entry.partial ? (claim?.keys ?? []) : Object.values(entry.at)).some((key) => !data.has(key)))
        return [{ use }];
      if (entry.partial) return [claim?.made?.layout === layoutOfTemplates(secret) ? { use, entry } : { use }];
      const values = new Map(Object.entries(entry.at).map(([name, key]) => [name, data.get(key) ?? ""]));
      return [values.size < (use.generator.keysOf?.(use.declared.spec).length ?? 0) ? { use } : { use, entry, values }];
    });
    // Where the data is about to be made again, every token must be at hand.
    const isRemade = tokens.some(({ entry }) => !entry) || (this.values?.isAhead && !isFrozen());
    return isRemade ? tokens.map((one) => (one.values ? one : { use: one.use, aged: one.aged })) : tokens;
  }

  /** The data of the copy, with the labels and annotations that are declared now. */
  private asClaimed({ claim, data }: Copy): Content {
    const { template } = this.secret.spec.target ?? {};
    const target = {
      deletionPolicy: "Merge",
      template: template && { type: template.type, metadata: template.metadata },
    } as const;
    const content = makeContent(
      { ...this.secret, spec: { target } },
      { data: [], dataFrom: [], templateFrom: [] },
      freshChances(),
    );
    return {
      ...content,
      data: new Map([...data].filter(([key]) => claim?.keys?.includes(key))),
      hiddenKeys: new Set(claim?.hidden),
      sourceless: false,
    };
  }

  private entryOf({ use, entry, values = this.fresh.get(use)?.values }: Token, open: Values): GeneratedEntry {
    const { isInline, ref } = use.declared;
    const lessorOf = (lease?: Lease): GeneratedEntry["lessor"] =>
      lease && !isInline ? { kind: ref.kind, name: ref.name } : undefined;
    if (!values) return { at: {}, partial: true, ...entry, id: use.id, lessor: lessorOf(entry?.lease) };
    const at = [...values].flatMap(([name, value]) =>
      [...open]
        .filter((one) => one[1] === value)
        .slice(0, 1)
        .map(([key]) => [name, key]),
    );
    const {
      expires = entry?.expires,
      lease = entry?.lease,
      at: since,
      isCertain,
    } = (entry ? undefined : this.fresh.get(use)) ?? {};
    const partial = at.length < values.size || undefined;
    return defined({
      id: use.id,
      at: Object.fromEntries(at),
      partial,
      storedAs:
        partial && hasSeveralSources(this.secret) ? (entry?.storedAs ?? cached(this.newIds, use, randomId)) : undefined,
      spec: this.specOf(use),
      asked: expires && isCertain !== false ? entry?.asked : (since ?? entry?.asked),
      expires,
      lease,
      lessor: lessorOf(lease),
      renew: since && expires ? Math.round((since + expires) / 2) : entry?.renew,
    });
  }

  /** Each generator's entry becomes one that gives its values as they stand. ESO reads those of `keepIn` last, so they come last here too. */
  private sourcesWith(fetched: Fetched): Filled["sources"] {
    const { secret, uses } = this;
    const kept = this.values?.inputs ?? [];
    const entries = (secret.spec.dataFrom ?? []).map((entry, index) => {
      const use = uses.find((one) => one.index === index);
      const inputs = new Map(kept.flatMap(({ slot, inputs }) => (slot.use === use ? [...inputs] : [])));
      const token = use && (this.tokens.find((one) => one.use === use)?.values ?? this.fresh.get(use)?.values);
      const isKept = use?.generator.lifetime === "kept";
      return {
        entry: isKept ? {} : entry,
        values: isKept ? inputs : (token ?? fetched.dataFrom[index]),
        isLast: isKept && secret.generated?.keepIn,
      };
    });
    const ordered = [...entries.filter(({ isLast }) => !isLast), ...entries.filter(({ isLast }) => isLast)];
    const spec = {
      ...withPreviousKeys(
        secret,
        kept.flatMap(({ inputs }) => [...inputs.keys()].filter((name) => inputs.has(previousOf(name)))),
      ),
      dataFrom: ordered.map(({ entry }) => entry),
    };
    return { secret: { ...secret, spec }, fetched: { ...fetched, dataFrom: ordered.map(({ values }) => values) } };
  }

  /** Undefined while a generator has yet to run. */
  fill(live: DataObject | undefined, fetched: Fetched): Filled | undefined {
    const { secret, values } = this;
    const claim = this.claimOn(live);
    this.tokens = this.findTokens(live, claim);
    const { frozen, slot } = values?.decisions.find((one) => one.frozen) ?? {};
    if (slot && this.tokens.some(({ entry }) => !entry)) throw cannotReshape(slot.use);
    if (this.pending) return undefined;
    if (frozen && values) {
      const kept = values.frozenClaim(frozen);
      return { asClaimed: this.asClaimed({ ...frozen, claim: kept }), recordOf: () => kept.made };
    }
    const recordOf = (content: Content): Generations | undefined => {
      const open = openDataOf(content);
      const [tokens, kept] = [this.tokens.map((one) => this.entryOf(one, open)), values?.recordIn(open)];
      const entries = [...(kept?.entries ?? []), ...tokens];
      const layout = entries.some(({ partial }) => partial) ? layoutOfTemplates(secret) : undefined;
      const made = { ...nextVersion(secret, claim?.made), ...kept, layout, accepted: claim?.made?.accepted, entries };
      return entries.length > 0 ? defined(made) : undefined;
    };
    return this.tokens.some(({ entry, values }) => entry && !values)
      ? { asClaimed: this.asClaimed({ claim, data: dataOf(live) }), recordOf }
      : { sources: this.sourcesWith(fetched), recordOf };
  }
}

/** Without the keys that were made from a value, which a claim may not name. */
export const openDataOf = ({ data, hiddenKeys }: Content): Values =>
  new Map([...data].filter(([key]) => !hiddenKeys?.has(key)));
