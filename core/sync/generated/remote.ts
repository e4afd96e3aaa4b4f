// `keepIn`: a key of a manager as the home of generated values. Each value is a property of the key. One more property
// has their versions and ages, so that one write changes a value together with its version.

import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { PushRules, RemoteKey, RemoteValue } from "../../backends/backend.js";
import { type Bytes, toText } from "../../content/go/bytes.js";
import { parseJson, toJson, toSecretValue } from "../../content/go/json.js";
import { Dict } from "../../content/go/values.js";
import type { Values } from "../../content/keys.js";
import { retryRaces } from "../../kube/api.js";
import { describe } from "../../kube/objects.js";
import { Raced } from "../../kube/refusals.js";
import { jsonOf } from "../../net/http.js";
import { randomId } from "../../schema/digest.js";
import { invalid, quote, within } from "../../schema/errors.js";
import { cached, lazy } from "../../schema/lazy.js";
import type { DeclaredStore } from "../../schema/store.js";
import { conflict } from "../claims/ownership.js";
import { openKey } from "../push/open.js";
import { groupOf } from "../push/rules.js";
import type { DirectContext } from "../run/context.js";
import { keepingRulesOf } from "./checks.js";
import { inputsOf } from "./inputs.js";
import { previousOf, type Slot, turnOf, wholeOrNothing } from "./slot.js";
import { type Change, type Home, type StoredValue, storedFacts, versionOf } from "./value.js";

export const FACTS_PROPERTY = "_generated";
/** Where a manager has no precondition, a rival that read before our write has this long to land its own. */
const SETTLE_MS = 1000;
const RACE_PAUSE_MS = 250;

const facts = z.array(
  storedFacts.pick({ id: true, name: true, version: true, past: true, since: true, turn: true, isFirst: true }),
);

function propertiesOf(value: RemoteValue | undefined): Dict | undefined {
  const parsed = typeof value === "string" ? parseJson(value, { keepDigits: true }) : (value ?? new Dict());
  return parsed instanceof Dict ? parsed : undefined;
}

const factsIn = (properties: Dict | undefined): z.output<typeof facts> =>
  facts.safeParse(jsonOf(toText(String(properties?.get(FACTS_PROPERTY) ?? "")))).data ?? [];

/** The names of the values that some declaration's `keepIn` has in this remote value. */
export const namesKeptIn = (value: RemoteValue | undefined): string[] =>
  factsIn(propertiesOf(value)).map(({ name }) => name);

export class RemoteHome implements Home {
  readonly name: string;
  private remote?: RemoteKey;
  private properties = new Dict();
  /** For values that someone else put there. They are the same for all readers in this run. */
  private readonly unrecorded = new Map<string, Pick<StoredValue, "id" | "since">>();
  private readonly rules: PushRules;

  /** `isRehearsal` keeps what is stored in memory. */
  constructor(
    private readonly store: DeclaredStore,
    private readonly namespace: string,
    private readonly key: string,
    private readonly context: Pick<DirectContext, "logins" | "isRehearsal">,
  ) {
    this.name = `${quote(key)} of ${describe(store)}`;
    this.rules = keepingRulesOf(store);
  }

  private async open(): Promise<void> {
    const { store, namespace, key } = this;
    const options = { metadata: this.rules.defaultMetadata, isText: true };
    this.remote = await openKey(this.context.logins, store, namespace, key, options);
    const properties = propertiesOf(this.remote.value);
    if (!properties) throw conflict(`${this.name} is not a JSON object, so it has no properties`, "Choose another key");
    this.properties = properties;
  }

  readonly load = lazy(() => within({ field: "generate.keepIn" }, () => this.open()));

  get isEmpty(): boolean {
    return factsIn(this.properties).length === 0;
  }

  /** The manager has had a value there, and may give it again once someone recovers it. */
  get isWithheld(): boolean {
    return this.remote?.isWithheld === true;
  }

  /** Whether the key has all that ESO would read for the value. */
  holds(slot: Slot, value: StoredValue): boolean {
    const isRecorded = factsIn(this.properties).some(({ id, since }) => id === value.id && since === value.since);
    return isRecorded && [...inputsOf(slot, value)].every(([name, text]) => this.textAt(name) === text);
  }

  private textAt(name: string): Bytes | undefined {
    const value = this.properties.get(name);
    return value === undefined ? undefined : toSecretValue(value);
  }

  private fieldsOf(slot: Slot, nameOf = (input: string): string => input): Values | undefined {
    const all = [...(slot.fields ?? [])].map(([field, { input }]) => [field, this.textAt(nameOf(input))] as const);
    return wholeOrNothing(slot, all, this.name);
  }

  valuesFor(slots: Slot[]): StoredValue[] {
    return slots.flatMap((slot): StoredValue[] => {
      const [{ name }, fields] = [slot, this.fieldsOf(slot)];
      const known = factsIn(this.properties).find((one) => one.name === name) ?? {
        ...cached(this.unrecorded, name, () => ({ id: randomId(), since: Date.now() })),
        name,
        version: versionOf(slot.secret),
        turn: 0,
      };
      return fields ? [{ ...known, fields, previous: this.fieldsOf(slot, previousOf), earlier: [] }] : [];
    });
  }

  private withChange({ values = [] }: Change): Dict {
    const next = new Dict(this.properties);
    for (const { slot, value } of values) {
      // Another cluster's declaration may read these, so none is left behind its value.
      const keepPrevious = next.has(previousOf(slot.name));
      const forOthers = inputsOf({ ...slot, secret: { ...slot.secret, generated: { keepPrevious } } }, value);
      if (next.has(turnOf(slot.name))) next.set(turnOf(slot.name), String(value.turn));
      for (const [name, text] of [...forOthers, ...inputsOf(slot, value)]) next.set(name, text);
    }
    const others = factsIn(next).filter(({ name }) => !values.some(({ value }) => value.name === name));
    return next.set(FACTS_PROPERTY, JSON.stringify(facts.parse([...others, ...values.map(({ value }) => value)])));
  }

  /** Some managers expand `${…}` or refuse `{{`. In a JSON string, an escape gives the same text. */
  private encode(properties: Dict): RemoteValue {
    if (this.rules.properties === "fields") return properties;
    return toJson(properties, { escapeHtml: false }).replace(/(?<=[${])\{/g, "\\u007b");
  }

  update(decide: () => Promise<Change | undefined>): Promise<void> {
    const { logins, isRehearsal } = this.context;
    const openAfresh = (): Promise<void> => {
      logins.forgetReads();
      return this.open();
    };
    const attempt = async (isRetry: boolean): Promise<void> => {
      if (!isRetry && !(await decide())) return;
      if (!isRehearsal) await openAfresh();
      const change = await decide();
      if (!change) return;
      const next = this.withChange(change);
      if (isRehearsal) return void Object.assign(this, { properties: next });
      const objection = this.rules.objectionTo?.(this.encode(next), this.rules.defaultMetadata);
      if (objection) throw invalid(`${this.name} cannot hold the value: ${objection}`, "Keep it in another store");
      await this.remote?.write(this.encode(next));
      if (!this.rules.hasPreconditions) await sleep(SETTLE_MS);
      await openAfresh();
      // A rival that wrote other properties may have put back what it had read of ours.
      if (await decide()) throw new Raced(this.name);
    };
    return within({ field: "generate.keepIn" }, () =>
      logins.writing(groupOf(this.store, this.key), () => retryRaces(attempt, RACE_PAUSE_MS)),
    );
  }
}
