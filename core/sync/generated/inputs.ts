// How generated values become inputs of a Secret's templates. It is the same on both engines. Pure.

import type { Values } from "../../content/keys.js";
import { digestOf } from "../../schema/digest.js";
import { invalid } from "../../schema/errors.js";
import {
  type DeclaredSecret,
  declaredKeys,
  type ExternalSecretSpec,
  isPeriodic,
} from "../../schema/external-secret.js";
import { goLiteral } from "../../schema/formats.js";
import { defined } from "../../schema/shapes.js";
import type { DeclaredStore } from "../../schema/store.js";
import { layoutFor } from "../push/rules.js";
import type { Identity } from "../run/identity.js";
import { keepingRulesOf } from "./checks.js";
import { declaredUses, keyOfInput, passesInputsOn, previousOf, rewritten, type Slot, slotsOf, turnOf } from "./slot.js";
import type { StoredValue } from "./value.js";

const inputNamesOf = (slots: Slot[]): string[] =>
  slots.flatMap(({ fields }) => [...(fields?.values() ?? [])].map(({ input }) => input));

/** A turn is an input only where a template asks for it, so that no other Secret gains a key. */
export const wantsTurn = ({ secret: { spec }, name }: Slot): boolean =>
  JSON.stringify(spec.target?.template ?? {}).includes(turnOf(name));

/** All that templates see of one value. */
export function inputsOf(slot: Slot, { fields, previous = fields, turn }: StoredValue): Values {
  const { secret } = slot;
  const named = (values: Values): [string, string][] =>
    slot.fields
      ? [...slot.fields].map(([field, { input }]) => [input, values.get(field) ?? ""])
      : [...rewritten(secret, slot.use, values)];
  const earlier = secret.generated?.keepPrevious ? named(previous) : [];
  return new Map([
    ...named(fields),
    ...earlier.map(([name, value]) => [previousOf(name), value] as const),
    ...(wantsTurn(slot) ? [[turnOf(slot.name), String(turn)] as const] : []),
  ]);
}

function withTemplates(spec: ExternalSecretSpec, more: [key: string, input: string][]): ExternalSecretSpec {
  if (more.length === 0) return spec;
  const added = more.map(([key, input]) => [key, `{{ index . ${goLiteral(input)} }}`]);
  const data = { ...Object.fromEntries(added), ...spec.target?.template?.data };
  return { ...spec, target: { ...spec.target, template: { ...spec.target?.template, data } } };
}

/** Under `keepPrevious`, a template that is just a value gets one for the previous value beside it. */
export function withPreviousKeys({ spec, generated }: DeclaredSecret, inputs: string[]): ExternalSecretSpec {
  const more = (generated?.keepPrevious ? inputs : []).flatMap((input): [string, string][] => {
    const key = keyOfInput(spec, input);
    return key === undefined || (key === input && passesInputsOn(spec)) ? [] : [[previousOf(key), previousOf(input)]];
  });
  return withTemplates(spec, more);
}

/** The declaration with the key of `keepIn` as an ordinary source, in place of the generators. That is all that ESO is given. */
export function asReader(secret: DeclaredSecret, slots: Slot[], store: DeclaredStore): DeclaredSecret {
  const { keepIn: key = "", keepPrevious } = secret.generated ?? {};
  const own = inputNamesOf(slots);
  const inputs = [
    ...own,
    ...(keepPrevious ? own.map(previousOf) : []),
    ...slots.flatMap((slot) => (wantsTurn(slot) ? turnOf(slot.name) : [])),
  ];
  const spec = withPreviousKeys(secret, own);
  const others = (spec.dataFrom ?? []).filter((_, index) => !slots.some(({ use }) => use.index === index));
  const generators = secret.generators?.filter((one) => !slots.some(({ use }) => use.declared === one));
  const base = { ...secret, generators, generated: undefined };
  const { fieldsReadBy = "property" } = keepingRulesOf(store);
  if (fieldsReadBy === "property") {
    const propertyOf = (input: string): string => layoutFor(store).propertyFor(input) ?? input;
    const data = inputs
      .filter((input) => !spec.data?.some(({ secretKey }) => secretKey === input))
      .map((input) => ({ secretKey: input, remoteRef: { key, property: propertyOf(input) } }));
    return {
      ...base,
      spec: defined({
        ...spec,
        data: [...(spec.data ?? []), ...data],
        dataFrom: others.length > 0 ? others : undefined,
      }),
    };
  }
  if (fieldsReadBy === "nothing" || (passesInputsOn(spec) && others.length > 0))
    throw invalid(
      `ESO cannot read single properties from ${store.resource}`,
      "Use the direct engine",
      "generate.keepIn",
    );
  // Only a template keeps the key's other properties out of the Secret.
  const passed = passesInputsOn(spec) ? [...inputs, ...(spec.data ?? []).map(({ secretKey }) => secretKey)] : [];
  const { target } = withTemplates(
    spec,
    passed.map((input) => [input, input]),
  );
  const template = { ...target?.template, mergePolicy: "Replace" as const };
  return { ...base, spec: { ...spec, target: { ...target, template }, dataFrom: [...others, { extract: { key } }] } };
}

/** The keys that the Secret will have, as far as they show without reading or generating anything. */
export function expectedKeys(secret: DeclaredSecret, uses = declaredUses(secret)): string[] {
  const kept = inputNamesOf(slotsOf(secret, uses));
  const others = uses.flatMap((use) => {
    const keys = use.generator.lifetime === "kept" ? [] : (use.generator.keysOf?.(use.declared.spec) ?? []);
    return [...rewritten(secret, use, new Map(keys.map((key) => [key, key]))).keys()];
  });
  const inputs = [...others, ...kept, ...(secret.generated?.keepPrevious ? kept.map(previousOf) : [])];
  const spec = withPreviousKeys(secret, kept);
  const data = inputs.map((secretKey) => ({ secretKey, remoteRef: { key: secretKey } }));
  return declaredKeys({ ...spec, data: [...(spec.data ?? []), ...data] }).keys;
}

/** The same, or undefined where the manager or a generator has a say in them. */
export function certainKeys(secret: DeclaredSecret): string[] | undefined {
  const { spec, optional, generated } = secret;
  const listed = declaredUses(secret)
    .filter(({ generator }) => generator.keysOf)
    .map(({ index }) => index);
  const { complete } = declaredKeys({
    ...spec,
    dataFrom: spec.dataFrom?.filter((_, index) => !listed.includes(index)),
  });
  const { deletionPolicy = "Retain", creationPolicy, manifest } = spec.target ?? {};
  const mayLackSome = optional || generated?.keepPrevious || deletionPolicy !== "Retain" || !isPeriodic(spec);
  return complete && !mayLackSome && !manifest && creationPolicy !== "None" ? expectedKeys(secret) : undefined;
}

/** A digest of the templates. What exists only inside their output stays valid for as long as they do not change. */
export function layoutOfTemplates({
  spec: { data, dataFrom = [], target: { template } = {} },
}: DeclaredSecret): string {
  const shaping = dataFrom.map(({ sourceRef: _, ...entry }) => entry);
  return digestOf([data, shaping, template?.data, template?.templateFrom, template?.mergePolicy], 12);
}

/** The remote keys and properties of `keepIn`, which no delete of the run may take. */
export function identitiesKeptBy(secret: DeclaredSecret): Identity[] {
  const name = secret.generated?.keepIn;
  return name
    ? [{ kind: "RemoteKey", name, parts: slotsOf(secret, declaredUses(secret)).map((slot) => slot.name) }]
    : [];
}
