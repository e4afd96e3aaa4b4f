// From a component's arguments and its stores to what an engine's driver takes.
import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { invalid } from "../../core/schema/errors.js";
import type { StoreRef } from "../../core/schema/external-secret.js";
import { PLACEHOLDER } from "../../core/schema/parse.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import { type Child, Engine } from "../engines/engine.js";
import { reportAs } from "../inputs/messages.js";
import { awaited } from "../inputs/outputs.js";
import { parseUnwrapped, unwrap } from "../inputs/unwrap.js";
import { asInput, type Declaration } from "./declared-input.js";
import { Store } from "./store.js";

export interface Declaring<S extends z.ZodType> {
  parent: pulumi.ComponentResource;
  name: string;
  label: string;
  /** Without one, each entry names its own, or makes its values. */
  store: Store | undefined;
  /** @default the store's */
  engine?: Engine;
  /** Stores that entries name by name. */
  otherStores?: Store[];
  form: unknown;
  /** Further fields, which are never shown, so that their being secret hides nothing else. */
  unshown?: object;
  schema: S;
}

export interface FormContext {
  resource: string;
  store: StoreRef | undefined;
  storeNamespace?: string;
  /** Every store in use, the main one first. */
  stores: DeclaredStore[];
}

export interface Making<S extends z.ZodType, T> {
  make(form: z.output<S>, context: FormContext): T;
  show(value: T): Declaration[];
}

export function declare<S extends z.ZodType, T>(
  declaring: Declaring<S>,
  { make, show }: Making<S, T>,
): { engine: Engine; child: Child<T> } {
  const { parent, name, label, store } = declaring;
  const used = new Set<Store>();
  const engine = declaring.engine ?? store?.engine;
  const use = (resource: unknown): Store =>
    reportAs(parent, label, () => {
      if (!(resource instanceof Store))
        throw invalid(
          "it is not a store",
          "Pass a SecretStore or a ClusterSecretStore, or for `generate` an engine",
          "store",
        );
      if (resource.engine !== engine)
        throw invalid("the stores have different engines", "Declare them on one", "store");
      used.add(resource);
      return resource;
    });
  const refOf = async (one: Store): Promise<StoreRef> => ({
    name: (await one.declared).value?.name ?? PLACEHOLDER,
    kind: one.kind,
  });
  reportAs(parent, label, () => {
    if (declaring.engine !== undefined && !(engine instanceof Engine))
      throw invalid("it is not an engine", "Pass a DirectSync or an Operator", "engine");
  });
  for (const one of [...(declaring.engine && !store ? [] : [store]), ...(declaring.otherStores ?? [])]) use(one);

  let isSecret = false;
  const declared = (async (): Child<T>["declared"] => {
    const [open, unshown] = await Promise.all([
      unwrap(declaring.form, (resource) => refOf(use(resource))),
      unwrap(declaring.unshown),
    ]);
    const given = unshown.value ? { ...(open.value as object), ...unshown.value } : open.value;
    const [main, mainRef] = await Promise.all([store?.declared, store && refOf(store)]);
    const resolvedStores = await Promise.all([...used].map((one) => one.declared));
    await Promise.all([...used].map((one) => awaited(one.ready)));
    isSecret = (await Promise.all(open.after.map((one) => pulumi.isSecret(one)))).includes(true);
    return reportAs(parent, label, () => {
      const form = parseUnwrapped(declaring.schema, { value: given, after: [...open.after, ...unshown.after] });
      const isKnown = form.isKnown && resolvedStores.every((one) => one.isKnown);
      const stores = resolvedStores.flatMap(({ value }) => value ?? []);
      const storeNamespace = main?.value?.namespace ?? (store?.kind === "SecretStore" ? PLACEHOLDER : undefined);
      const value = form.value && make(form.value, { resource: label, store: mainRef, storeNamespace, stores });
      const asGiven = isKnown ? undefined : { value: open.value, defaultName: name, namespace: storeNamespace };
      return { value, isKnown, form: asGiven, after: [form, ...resolvedStores].flatMap(({ after }) => after) };
    });
  })();

  const dependsOn = declared.then(
    () => [...used],
    () => [],
  );
  const shown = declared.then(
    ({ value, isKnown }) => asInput(value && show(value), isKnown, isSecret),
    () => undefined,
  );
  return { engine: engine as Engine, child: { parent, name, label, declared, dependsOn, shown } };
}
