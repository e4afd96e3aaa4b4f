// What every component that declares Secrets has in common.
import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { idOf } from "../core/kube/objects.js";
import type { DeclarationContext } from "../core/schema/declaration.js";
import { invalid, within } from "../core/schema/errors.js";
import { type DeclaredSecret, type StoreRef, targetName } from "../core/schema/external-secret.js";
import { checkSources, type Sourced } from "../core/sync/admission.js";
import type { Engine, SyncedSecret } from "./engine.js";
import { type Parsed, PLACEHOLDER, parseUnwrapped, unwrap } from "./inputs.js";
import { outputOf } from "./outputs.js";
import { reportAs } from "./report.js";
import { Store } from "./store.js";

export interface Declaring<S extends z.ZodType> {
  parent: pulumi.ComponentResource;
  name: string;
  label: string;
  /** Without one, each entry names its own. */
  store: Store | undefined;
  /** @default the store's */
  engine?: Engine;
  /** Stores that entries name by name. */
  otherStores?: Store[];
  form: unknown;
  schema: S;
  toSecrets(form: z.output<S>, around: Omit<DeclarationContext, "defaultName">): DeclaredSecret[];
  isSet?: boolean;
}

/** One Secret of a set, once it is synced. */
export interface SecretStatus {
  /** The Secret's name. */
  secretName: string;
  /** The names of the keys that its declaration writes, sorted. */
  keys: string[];
  /** Changes when the content does. */
  revision: string;
}

export interface DeclaredSecrets {
  /** By "namespace/name". */
  all(): pulumi.Output<Record<string, SecretStatus>>;
  /** The namespace is needed only where the name is in several. */
  named(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret;
  one(pick: (secrets: DeclaredSecret[]) => pulumi.Input<number>): SyncedSecret;
}

function indexIn(secrets: DeclaredSecret[], name: string, namespace: string | undefined): number {
  const isMeant = (secret: DeclaredSecret): boolean =>
    targetName(secret) === name && (namespace ?? secret.metadata.namespace) === secret.metadata.namespace;
  const index = secrets.findIndex(isMeant);
  if (index < 0)
    throw invalid(`it has no Secret "${name}"${namespace ? ` in "${namespace}"` : ""}`, "Correct the call to secret()");
  if (index !== secrets.findLastIndex(isMeant))
    throw invalid(`Secret "${name}" is in several namespaces`, "Pass one to secret()");
  return index;
}

export function declareSecrets<S extends z.ZodType>(declaring: Declaring<S>): DeclaredSecrets {
  const { parent, name, label, store } = declaring;
  const used = new Set<Store>();
  const engine = declaring.engine ?? store?.engine;
  const use = (resource: unknown): Store =>
    reportAs(parent, label, () => {
      if (!(resource instanceof Store))
        throw invalid("it is not a store", "Pass a SecretStore or a ClusterSecretStore", "store");
      if (resource.engine !== engine)
        throw invalid("the stores have different engines", "Declare them on one", "store");
      used.add(resource);
      return resource;
    });
  const refOf = async (one: Store): Promise<StoreRef> => ({
    name: (await one.declared).value?.name ?? PLACEHOLDER,
    kind: one.kind,
  });
  for (const one of [...(declaring.engine ? [] : [store]), ...(declaring.otherStores ?? [])]) use(one);

  const declared = (async (): Promise<Parsed<Sourced[]>> => {
    const unwrapped = await unwrap(declaring.form, (resource) => refOf(use(resource)));
    const [main, mainRef] = await Promise.all([store?.declared, store && refOf(store)]);
    const resolvedStores = await Promise.all([...used].map((one) => one.declared));
    await unwrap([...used].map((one) => one.ready));
    return reportAs(parent, label, () => {
      const form = parseUnwrapped(declaring.schema, unwrapped);
      const isKnown = form.isKnown && resolvedStores.every((one) => one.isKnown);
      const stores = resolvedStores.flatMap(({ value }) => value ?? []);
      const storeNamespace = main?.value?.namespace ?? (store?.kind === "SecretStore" ? PLACEHOLDER : undefined);
      const secrets =
        form.value && declaring.toSecrets(form.value, { resource: label, store: mainRef, storeNamespace });
      const value = secrets?.map((secret) => ({ secret, stores }));
      for (const one of isKnown ? (value ?? []) : [])
        within({ resource: one.secret.resource }, () => checkSources(one));
      return { value, isKnown, after: [form, ...resolvedStores].flatMap(({ after }) => after) };
    });
  })();

  const dependsOn = declared.then(
    () => [...used],
    () => [],
  );
  const synced = (engine as Engine).driver.addSecrets(
    { parent, name, label, declared, dependsOn },
    declaring.isSet ?? false,
  );
  let secrets: DeclaredSecret[] = [];
  // The declarations stay out of the Output, which would copy them.
  const known = declared.then(({ value, isKnown }) => {
    secrets = value?.map(({ secret }) => secret) ?? [];
    return isKnown || undefined;
  });
  const done = pulumi.all([synced.done, outputOf(known)]);

  const result: DeclaredSecrets = {
    named(wanted, namespace) {
      const place = pulumi.all([wanted, namespace]);
      return result.one((all) => place.apply((parts) => reportAs(parent, label, () => indexIn(all, ...parts))));
    },
    all: () =>
      done.apply(() => {
        const entries = secrets.map((secret, index) => {
          const [secretName, status] = [targetName(secret), synced.statusOf(index)];
          const entry = pulumi.Output.isInstance(status)
            ? status.apply((one) => ({ secretName, ...one }))
            : { secretName, ...status };
          return [idOf({ ...secret.metadata, name: secretName }), entry] as const;
        });
        return pulumi.output(Object.fromEntries(entries)) as pulumi.Output<Record<string, SecretStatus>>;
      }),
    one(pick) {
      const index = done.apply(() => pulumi.output(pick(secrets)));
      const status = index.apply((at) => pulumi.output(synced.statusOf(at)));
      return {
        secretName: index.apply((at) => {
          const declaredName = targetName(secrets[at] as DeclaredSecret);
          return synced.isSkipped?.()
            ? status.apply((one) => one.secretName ?? declaredName)
            : pulumi.output(declaredName);
        }),
        keys: status.apply(({ keys }) => keys),
        revision: status.apply(({ revision }) => revision),
      };
    },
  };
  return result;
}
