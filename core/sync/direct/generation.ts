// Decides which generators must run. A made value is kept nowhere but in the Secret, so the claim records which key
// holds it, and a later run reads it back from there.

import { isDeepStrictEqual } from "node:util";
import { Chance, freshChances, SEED_BYTES } from "../../content/chance.js";
import { type Content, type Fetched, makeContent } from "../../content/content.js";
import type { Bytes } from "../../content/go/bytes.js";
import type { Values } from "../../content/keys.js";
import type { Generated } from "../../generators/generator.js";
import { type DataObject, dataOf } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { within } from "../../schema/errors.js";
import { type DeclaredSecret, declaredKeys, generatorUses, isPeriodic } from "../../schema/external-secret.js";
import { defined } from "../../schema/shapes.js";
import type { Claim, MadeEntry } from "../claims.js";
import type { ClusterView } from "../cluster.js";
import { checkForDirect, findGenerator, generatorOf, lifetimeIn } from "../generators.js";
import { isRaised, nextVersion, nothingToRotate } from "../made.js";
import { cannotReshape, type Found, HeldValues, namesOf, type Probe, type Search, type Use } from "./held-values.js";
import type { Logins } from "./logins.js";

export interface Filled {
  /** Undefined where the data stays as `held` has it. */
  fetched?: Fetched;
  held?: Content;
  /** Throws if the content would lose a made value. */
  recordOf(content: Content): Claim["made"];
}

export class Generation {
  private readonly fresh = new Map<Use, Generated & { at: number }>();
  private found: Found[] = [];
  /** Whether a value that is meant to be kept is about to be made for the first time, as far as the Secret shows. */
  isFirst = false;
  /** Whether `rotateAfter` has the values made anew. */
  isAged = false;
  /** The keys that the declaration gives, as far as they show before a generator has run. */
  keys: string[] = [];

  private constructor(
    private readonly secret: DeclaredSecret,
    private readonly uses: Use[],
    private readonly logins: Logins,
  ) {}

  static async of(secret: DeclaredSecret, cluster: ClusterView, logins: Logins): Promise<Generation | undefined> {
    const uses: Use[] = [];
    for (const { index, ref } of generatorUses(secret.spec)) {
      const declared = await within({ field: `dataFrom[${index}]` }, () => findGenerator(secret, ref, cluster));
      const field = declared.isInline ? "generate" : `dataFrom[${index}]`;
      within({ field }, () => checkForDirect(declared));
      const id = `${declared.kind} ${digestOf([declared.isInline || ref.name, secret.spec.dataFrom?.[index]?.rewrite], 6)}`;
      const generator = { ...generatorOf(declared), lifetime: lifetimeIn(secret, declared) };
      uses.push({ index, field, id, declared, generator });
    }
    if (uses.length === 0) return undefined;
    const generation = new Generation(secret, uses, logins);
    if (secret.rotation && !generation.hasKeptValues) throw nothingToRotate();
    await generation.run(uses.filter(({ generator }) => generator.lifetime === "fixed"));
    return generation;
  }

  get hasKeptValues(): boolean {
    return this.uses.some(({ generator }) => generator.lifetime === "kept");
  }

  get warnings(): string[] {
    const isInDoubt = ({ declared, generator }: Use): boolean =>
      !declared.isInline && !generator.isLocal && generator.lifetime === "kept" && isPeriodic(this.secret.spec);
    return this.uses
      .filter(isInDoubt)
      .map(
        ({ field }) =>
          `the answer for ${field} is kept, where ESO would ask again each hour. Set refreshInterval if it lapses, or refreshPolicy "CreatedOnce"`,
      );
  }

  /** The generators that `make` would run. */
  get due(): Use[] {
    return this.found.filter(({ isDue, use }) => isDue && !this.fresh.has(use)).map(({ use }) => use);
  }

  make(): Promise<void> {
    return this.run(this.due);
  }

  private async run(uses: Use[]): Promise<void> {
    for (const use of uses) {
      const [{ field, declared }, at] = [use, Date.now()];
      const made = await within({ field }, () => this.logins.generate(declared, this.secret.metadata.namespace));
      this.fresh.set(use, { ...made, at });
    }
  }

  private layout(): string {
    const { data, dataFrom = [], target: { template } = {} } = this.secret.spec;
    const shaping = dataFrom.map(({ sourceRef: _, ...entry }) => entry);
    return digestOf([data, shaping, template?.data, template?.templateFrom, template?.mergePolicy], 12);
  }

  private readonly specOf = ({ declared }: Use): string => digestOf([declared.spec, this.secret.forceSync], 12);

  /** The data that these values would give. Undefined where a template needs real ones, such as a key that it parses. */
  private dataWith(
    fetched: Fetched,
    valuesOf: (use: Use) => Values | undefined,
    secret = this.secret,
  ): Values | undefined {
    const chances = {
      hidden: new Chance(Buffer.alloc(SEED_BYTES), 0),
      visible: new Chance(Buffer.alloc(SEED_BYTES), 0),
    };
    try {
      return makeContent(secret, this.withValues(fetched, valuesOf), chances).data;
    } catch {
      return undefined;
    }
  }

  private withValues(fetched: Fetched, valuesOf: (use: Use) => Values | undefined): Fetched {
    const dataFrom = [...fetched.dataFrom];
    for (const use of this.uses) dataFrom[use.index] = valuesOf(use);
    return { ...fetched, dataFrom };
  }

  /** Runs the templates on stand-ins. Where they fail on those, only the keys that pass them by can be seen. */
  probe(fetched: Fetched): Probe {
    const { spec } = this.secret;
    const standIn = ({ index }: Use, name: string): Bytes => `\0${index} ${name}`;
    const standIns = (use: Use): Values => new Map(namesOf(use)?.map((name) => [name, standIn(use, name)]));
    const whole = this.dataWith(fetched, standIns);
    const passes = !whole && spec.target?.template?.mergePolicy === "Merge";
    const data = [
      ...(whole ??
        (passes ? this.dataWith(fetched, standIns, { ...this.secret, spec: { ...spec, target: {} } }) : []) ??
        []),
    ];
    this.keys = [...new Set([...data.map(([key]) => key), ...(whole ? [] : declaredKeys(spec).keys)])];
    return { keys: this.keys, keyOf: (use, name) => data.find(([, value]) => value === standIn(use, name))?.[0] };
  }

  /** The live data, with the labels and annotations that are declared now. */
  private held(live: DataObject | undefined, claim: Claim | undefined): Content {
    const keys = claim?.keys ?? (this.keys.length > 0 ? this.keys : Object.keys(live?.data ?? {}));
    const { template } = this.secret.spec.target ?? {};
    const target = {
      deletionPolicy: "Merge",
      template: template && { type: template.type, metadata: template.metadata },
    } as const;
    const empty = { data: [], dataFrom: [], templateFrom: [] };
    const content = makeContent({ ...this.secret, spec: { target } }, empty, freshChances());
    const data = new Map([...dataOf(live)].filter(([key]) => keys.includes(key)));
    return { ...content, data, hiddenKeys: new Set(claim?.hidden), sourceless: false };
  }

  private entryOf({ use, entry, values }: Found, content: Content, isUnused: (use: Use) => boolean): MadeEntry {
    const { id, generator } = use;
    if (!values) return { at: {}, partial: true, ...entry, id };
    const open = [...content.data].filter(([key]) => !content.hiddenKeys?.has(key));
    const at = [...values].flatMap(([name, value]) =>
      open
        .filter((one) => one[1] === value)
        .slice(0, 1)
        .map(([key]) => [name, key]),
    );
    const { expires = entry?.expires, at: since, isCertain } = (entry ? undefined : this.fresh.get(use)) ?? {};
    const isToken = generator.lifetime === "token";
    return defined({
      id,
      at: Object.fromEntries(at),
      partial: at.length < values.size || undefined,
      unused: (at.length === 0 && generator.lifetime === "kept" && isUnused(use)) || undefined,
      spec: isToken ? this.specOf(use) : undefined,
      asked: isToken && !(expires && isCertain !== false) ? (since ?? entry?.asked) : entry?.asked,
      expires,
      renew: since && expires ? Math.round((since + expires) / 2) : entry?.renew,
    });
  }

  /** Undefined while a generator has yet to run. */
  fill(live: DataObject | undefined, fetched: Fetched, isTakenOver: Search["isTakenOver"]): Filled | undefined {
    const { secret, specOf } = this;
    const held = new HeldValues(this.uses, {
      secret,
      live,
      probe: this.probe(fetched),
      layout: this.layout(),
      specOf,
      isTakenOver,
    });
    this.found = held.found;
    this.isAged = held.made !== undefined && isRaised({ rotation: secret.rotation }, held.made);
    this.isFirst =
      !held.made && this.found.some(({ use, values }) => use.generator.lifetime === "kept" && values?.size === 0);
    if (this.found.some(({ isDue, use }) => isDue && use.generator.lifetime !== "fixed")) {
      // The data is about to be made again, so every value must be at hand.
      for (const one of this.found.filter(({ values }) => !values)) {
        if (one.use.generator.lifetime === "kept" && !one.entry?.unused) throw cannotReshape(one.use);
        Object.assign(one, { values: new Map(), isDue: true, entry: undefined });
      }
    }
    if (this.due.length > 0) return undefined;
    const found = this.found.map((one) =>
      one.isDue
        ? { ...one, values: new Map([...(this.fresh.get(one.use)?.values ?? []), ...(one.values ?? [])]) }
        : one,
    );
    const valuesOf = (use: Use): Values | undefined => found.find((one) => one.use === use)?.values;
    const isUnused = (use: Use): boolean => {
      const without = this.dataWith(fetched, (other) => (other === use ? new Map([["unused", ""]]) : valuesOf(other)));
      return without !== undefined && isDeepStrictEqual(without, this.dataWith(fetched, valuesOf));
    };
    const recordOf = (content: Content): Claim["made"] => {
      held.checkKeptIn(content);
      const entries = found
        .filter(({ use }) => use.generator.lifetime !== "fixed")
        .map((one) => this.entryOf(one, content, isUnused));
      const layout = entries.some(({ partial }) => partial) ? this.layout() : undefined;
      const { accepted, since = secret.rotation?.rotateAfter ? secret.rotation.now : undefined } = held.made ?? {};
      // A key that is added later does not make the others younger.
      const kept = this.found.filter(({ use }) => use.generator.lifetime === "kept");
      const madeAt = kept.every(({ values }) => values?.size === 0)
        ? kept[0] && this.fresh.get(kept[0].use)?.at
        : since;
      const made = { ...nextVersion(secret, held.made), since: madeAt, layout, accepted, entries };
      return entries.length > 0 ? defined(made) : undefined;
    };
    return found.some(({ values }) => !values)
      ? { held: this.held(live, held.claim), recordOf }
      : { fetched: this.withValues(fetched, valuesOf), recordOf };
  }
}
