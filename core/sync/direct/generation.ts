// Decides which generators must run. A made value is kept nowhere but in the Secret, so the claim records which key
// holds it, and a later run reads it back from there.
import { freshChances } from "../../content/chance.js";
import { type Content, type Fetched, makeContent } from "../../content/content.js";
import type { Bytes } from "../../content/go/bytes.js";
import type { Values } from "../../content/keys.js";
import type { Generated, Generator } from "../../generators/generator.js";
import { type DataObject, dataOf } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { type Fault, listOf, within } from "../../schema/errors.js";
import { type DeclaredSecret, declaredKeys, generatorUses, merges } from "../../schema/external-secret.js";
import type { DeclaredGenerator } from "../../schema/generator.js";
import { defined } from "../../schema/shapes.js";
import { type Claim, type MadeEntry, readClaims } from "../claims.js";
import type { ClusterView } from "../cluster.js";
import { checkForDirect, findGenerator, generatorOf } from "../generators.js";
import { conflict, ESO_LABEL } from "../ownership.js";
import type { Logins } from "./logins.js";

interface Source {
  /** In `dataFrom`. */
  index: number;
  field: string;
  /** Tells two entries apart when their order changes. */
  id: string;
  declared: DeclaredGenerator;
  generator: Generator<unknown>;
}

/** What the live Secret gives of one generator's values. */
interface Found {
  source: Source;
  /** Undefined where they are only inside what a template made, so that the data must stay as it is. */
  values?: Values;
  /** The generator must run, for all of its values or for those that `values` lacks. */
  isDue?: boolean;
  entry?: MadeEntry;
}

export interface Filled {
  /** Undefined where the data stays as `held` has it. */
  fetched?: Fetched;
  held?: Content;
  recordOf(content: Content): Claim["made"];
}

export const versionOf = ({ version = "1" }: DeclaredSecret): string => version;

const RAISE = "raise generate.version to make a new one";

export const lostValue = (what: string): Fault =>
  conflict(
    `${what} is gone, and with it a made value that something may still depend on`,
    `Restore it, or ${RAISE}`,
    "generate",
  );

export class Generation {
  private readonly fresh = new Map<Source, Generated & { at: number }>();
  private found: Found[] = [];
  /** Whether a value that is meant to be kept is about to be made for the first time, as far as the Secret shows. */
  isFirst = false;

  private constructor(
    private readonly secret: DeclaredSecret,
    private readonly sources: Source[],
    private readonly logins: Logins,
  ) {}

  static async of(secret: DeclaredSecret, cluster: ClusterView, logins: Logins): Promise<Generation | undefined> {
    const sources: Source[] = [];
    for (const { index, ref } of generatorUses(secret.spec)) {
      const declared = await within({ field: `dataFrom[${index}]` }, () => findGenerator(secret, ref, cluster));
      const field = declared.isInline ? "generate" : `dataFrom[${index}]`;
      within({ field }, () => checkForDirect(declared));
      const id = `${declared.kind} ${digestOf([declared.isInline || ref.name, secret.spec.dataFrom?.[index]?.rewrite], 6)}`;
      sources.push({ index, field, id, declared, generator: generatorOf(declared) });
    }
    if (sources.length === 0) return undefined;
    const generation = new Generation(secret, sources, logins);
    await generation.run(sources.filter(({ generator }) => generator.lifetime === "fixed"));
    return generation;
  }

  get hasKeptValues(): boolean {
    return this.sources.some(({ generator }) => generator.lifetime === "kept");
  }

  /** The generators that `make` would run. */
  get due(): Source[] {
    return this.found.filter(({ isDue, source }) => isDue && !this.fresh.has(source)).map(({ source }) => source);
  }

  make(): Promise<void> {
    return this.run(this.due);
  }

  private async run(sources: Source[]): Promise<void> {
    for (const source of sources) {
      const [{ field, declared }, at] = [source, Date.now()];
      const made = await within({ field }, () => this.logins.generate(declared, this.secret.metadata.namespace));
      this.fresh.set(source, { ...made, at });
    }
  }

  private layout(): string {
    const { data, dataFrom = [], target: { template } = {} } = this.secret.spec;
    const shaping = dataFrom.map(({ sourceRef: _, ...entry }) => entry);
    return digestOf([data, shaping, template?.data, template?.templateFrom, template?.mergePolicy], 12);
  }

  private specOf({ declared }: Source): string {
    return digestOf([declared.spec, this.secret.forceSync], 12);
  }

  private withValues(fetched: Fetched, valuesOf: (source: Source) => Values | undefined): Fetched {
    const dataFrom = [...fetched.dataFrom];
    for (const source of this.sources) dataFrom[source.index] = valuesOf(source);
    return { ...fetched, dataFrom };
  }

  /** Runs the templates on stand-ins, to see which keys the Secret would have, and which hold a value as it stands. */
  private probe(fetched: Fetched): { keys: string[]; keyOf(source: Source, name: string): string | undefined } {
    const standIn = ({ index }: Source, name: string): Bytes => `\0${index} ${name}`;
    const filled = this.withValues(
      fetched,
      (source) => new Map(source.generator.keysOf?.(source.declared.spec).map((name) => [name, standIn(source, name)])),
    );
    try {
      const data = [...makeContent(this.secret, filled, freshChances()).data];
      return {
        keys: data.map(([key]) => key),
        keyOf: (source, name) => data.find(([, value]) => value === standIn(source, name))?.[0],
      };
    } catch {
      // A template may need a real value, such as a key that it parses.
      return { keys: declaredKeys(this.secret.spec).keys, keyOf: () => undefined };
    }
  }

  /** A Secret that has the values already, from ESO or from whatever it was adopted from, keeps them. */
  private adopted(source: Source, live: DataObject, probe: ReturnType<Generation["probe"]>): Found {
    const data = dataOf(live);
    const names = source.generator.keysOf?.(source.declared.spec);
    const places = (names ?? []).map((name) => [name, probe.keyOf(source, name)] as const);
    if (!names || places.some(([, key]) => key === undefined)) {
      const isThere = names ? probe.keys.length > 0 : live.metadata.labels?.[ESO_LABEL] !== undefined;
      return isThere && probe.keys.every((key) => data.has(key))
        ? { source }
        : { source, values: new Map(), isDue: true };
    }
    const values = new Map(places.flatMap(([name, key = ""]) => (data.has(key) ? [[name, data.get(key) ?? ""]] : [])));
    if (values.size > 0 && values.size < names.length && !source.generator.areKeysApart) {
      const cause = `the Secret has only ${listOf([...values.keys()])} of ${listOf(names)}, which belong together`;
      throw conflict(cause, "Add the rest, or take that key out", source.field);
    }
    return { source, values, isDue: values.size < names.length };
  }

  private recorded(source: Source, entry: MadeEntry, claim: Claim, data: Values): Found {
    const isToken = source.generator.lifetime === "token";
    const anew = { source, values: new Map(), isDue: true };
    const lacking = (entry.partial ? (claim.keys ?? []) : Object.values(entry.at)).find((key) => !data.has(key));
    const isReshaped = entry.partial && claim.made?.layout !== this.layout();
    if (
      isToken &&
      (lacking || isReshaped || entry.spec !== this.specOf(source) || (entry.renew ?? Infinity) <= Date.now())
    )
      return anew;
    if (lacking) throw lostValue("a key of the Secret");
    if (isReshaped) throw this.cannotReshape(source);
    if (entry.partial) return { source, entry };
    const names = source.generator.keysOf?.(source.declared.spec) ?? Object.keys(entry.at);
    const values = new Map(names.flatMap((name) => (entry.at[name] ? [[name, data.get(entry.at[name]) ?? ""]] : [])));
    return { source, entry, values, isDue: values.size < names.length };
  }

  private cannotReshape({ field }: Source): Fault {
    const cause = "a made value is only inside what the template made of it, so the data cannot be made again";
    return conflict(cause, `Undo the change, or ${RAISE}. mergePolicy "Merge" keeps it within reach`, field);
  }

  private find(live: DataObject | undefined, fetched: Fetched): { claim?: Claim; keys: string[] } {
    const probe = this.probe(fetched);
    const { claims } = readClaims(live);
    const claim = merges(this.secret)
      ? (claims.find(({ resource }) => resource === this.secret.resource) ??
        claims.find(({ keys }) => keys?.some((key) => probe.keys.includes(key))))
      : (claims.find(({ made }) => made) ?? claims[0]);
    const made = claim?.made;
    const isRotated = made !== undefined && made.version !== versionOf(this.secret);
    const entries = isRotated ? [] : (made?.entries ?? []);
    const unmatched = entries.filter(({ id }) => !this.sources.some((source) => source.id === id));
    this.found = this.sources.map((source): Found => {
      const { lifetime } = source.generator;
      const moved = unmatched.findIndex(({ id }) => id.startsWith(`${source.declared.kind} `));
      const entry =
        entries.find(({ id }) => id === source.id) ?? (moved < 0 ? undefined : unmatched.splice(moved, 1)[0]);
      if (claim && entry && lifetime !== "fixed") return this.recorded(source, entry, claim, dataOf(live));
      if (live && lifetime === "kept" && !isRotated && !made?.entries) return this.adopted(source, live, probe);
      return { source, values: new Map(), isDue: true };
    });
    this.isFirst =
      !made && this.found.some(({ source, values }) => source.generator.lifetime === "kept" && values?.size === 0);
    return { claim, keys: claim?.keys ?? (probe.keys.length > 0 ? probe.keys : Object.keys(live?.data ?? {})) };
  }

  /** The live data, with the labels and annotations that are declared now. */
  private held(live: DataObject | undefined, keys: string[], claim: Claim | undefined): Content {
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

  private entryOf({ source, entry, values }: Found, content: Content): MadeEntry {
    const { id, generator } = source;
    if (!values) return { at: {}, partial: true, ...entry, id };
    const open = [...content.data].filter(([key]) => !content.hiddenKeys?.has(key));
    const at = [...values].flatMap(([name, value]) =>
      open
        .filter((one) => one[1] === value)
        .slice(0, 1)
        .map(([key]) => [name, key]),
    );
    const { expires = entry?.expires, at: since } = (entry ? undefined : this.fresh.get(source)) ?? {};
    return defined({
      id,
      at: Object.fromEntries(at),
      partial: at.length < values.size || undefined,
      spec: generator.lifetime === "token" ? this.specOf(source) : undefined,
      expires,
      renew: since && expires ? Math.round((since + expires) / 2) : entry?.renew,
    });
  }

  /** Undefined while a generator has yet to run. */
  fill(live: DataObject | undefined, fetched: Fetched): Filled | undefined {
    const { claim, keys } = this.find(live, fetched);
    if (this.found.some(({ isDue, source }) => isDue && source.generator.lifetime !== "fixed")) {
      // The data is about to be made again, so every value must be at hand.
      for (const one of this.found.filter(({ values }) => !values)) {
        if (one.source.generator.lifetime === "kept") throw this.cannotReshape(one.source);
        Object.assign(one, { values: new Map(), isDue: true, entry: undefined });
      }
    }
    if (this.due.length > 0) return undefined;
    const found = this.found.map((one) =>
      one.isDue
        ? { ...one, values: new Map([...(this.fresh.get(one.source)?.values ?? []), ...(one.values ?? [])]) }
        : one,
    );
    const recordOf = (content: Content): Claim["made"] => {
      const entries = found
        .filter(({ source }) => source.generator.lifetime !== "fixed")
        .map((one) => this.entryOf(one, content));
      const layout = entries.some(({ partial }) => partial) ? this.layout() : undefined;
      return entries.length > 0 ? defined({ version: versionOf(this.secret), layout, entries }) : undefined;
    };
    return found.some(({ values }) => !values)
      ? { held: this.held(live, keys, claim), recordOf }
      : { fetched: this.withValues(fetched, (source) => found.find((one) => one.source === source)?.values), recordOf };
  }
}
