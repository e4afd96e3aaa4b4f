import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { invalid } from "../core/schema/errors.js";
import type { StoreKind } from "../core/schema/external-secret.js";
import { parse } from "../core/schema/parse.js";
import { annotations, defined, labels, namespaceName, objectName } from "../core/schema/shapes.js";
import { checkReferences, conditions, type DeclaredStore, limits, storeSettings } from "../core/schema/store.js";
import { type ProviderInput, provider } from "../core/sync/stores.js";
import { Engine } from "./engine.js";
import { type Inputs, type Parsed, parseUnwrapped, unwrap } from "./inputs.js";
import { honourOptions } from "./options.js";
import { reportAs } from "./report.js";

const storeFields = {
  /** The store's name in the cluster. @default the resource's name */
  name: objectName.optional(),
  provider,
  /** Bounds what the direct engine asks of the manager. The operator has its own: see `concurrency` there. */
  limits: limits.optional(),
  /** What the operator engine does with a store of this name that this program did not make. @default "fail" */
  onExisting: z.enum(["fail", "adopt"]).optional(),
  /** Labels of the store object, on the operator engine. */
  labels: labels.optional(),
  /** Annotations of the store object, on the operator engine. */
  annotations: annotations.optional(),
  ...storeSettings,
};

const namespaced = z.strictObject({
  /** The one namespace that the store serves, and reads its credentials from. */
  namespace: namespaceName,
  ...storeFields,
});

const clusterWide = z.strictObject({
  /** The namespaces that may use the store: those that meet any one condition. @default all */
  conditions: conditions.optional(),
  ...storeFields,
});

interface CommonArgs {
  /** The `DirectSync` or `Operator` that does the work. */
  engine: Engine;
  /** One secret manager and the way to log in to it. The operator engine also takes any other provider of ESO. */
  provider: pulumi.Input<Inputs<ProviderInput> & { [other: string]: unknown }>;
}

export interface SecretStoreArgs extends CommonArgs, Inputs<Omit<z.input<typeof namespaced>, "provider">> {}
export interface ClusterSecretStoreArgs extends CommonArgs, Inputs<Omit<z.input<typeof clusterWide>, "provider">> {}

/** A secret manager and a way to log in to it: a `SecretStore` or a `ClusterSecretStore`. */
export abstract class Store extends pulumi.ComponentResource {
  /** As an ExternalSecret refers to it. */
  readonly kind: StoreKind;
  /** The engine of every Secret that reads from this store. */
  readonly engine: Engine;
  /** The store's name in the cluster. Resolves once the store can be used. */
  readonly name: pulumi.Output<string>;
  /** @internal */
  readonly declared: Promise<Parsed<DeclaredStore>>;
  /** @internal */
  readonly ready: pulumi.Output<unknown>;

  protected constructor(
    kind: StoreKind,
    name: string,
    args: SecretStoreArgs | ClusterSecretStoreArgs,
    opts?: pulumi.ComponentResourceOptions,
  ) {
    // Not `args`: what is passed here reaches state.
    super(`external-secrets:index:${kind}`, name, {}, opts);
    const label = `${kind} "${name}"`;
    honourOptions(this, label, args, opts);
    const { engine, ...form } = args;
    reportAs(this, label, () => {
      if (!(engine instanceof Engine))
        throw invalid("it is not an engine", "Pass a DirectSync or an Operator", "engine");
    });

    this.kind = kind;
    this.engine = engine;
    this.declared = unwrap(form).then((unwrapped) =>
      reportAs(this, label, () => {
        const parsed = parseUnwrapped(kind === "SecretStore" ? namespaced : clusterWide, unwrapped);
        if (!parsed.value) return { ...parsed, value: undefined };
        const {
          name: own,
          provider,
          limits,
          onExisting,
          namespace,
          labels,
          annotations,
          ...settings
        } = { namespace: undefined, ...parsed.value };
        const storeName = own ?? parse(objectName, name, ["name"]);
        const store = {
          resource: label,
          kind,
          name: storeName,
          namespace,
          provider,
          limits,
          onExisting,
          labels,
          annotations,
          settings: defined(settings),
        };
        if (parsed.isKnown) checkReferences(store);
        return { ...parsed, value: store };
      }),
    );
    this.ready = engine.driver.addStore(kind, { parent: this, name, label, declared: this.declared });
    this.name = this.ready.apply(() => pulumi.output(form.name).apply((own) => own ?? name));
    this.registerOutputs({});
  }
}

/** A store that serves one namespace. */
export class SecretStore extends Store {
  constructor(name: string, args: SecretStoreArgs, opts?: pulumi.ComponentResourceOptions) {
    super("SecretStore", name, args, opts);
  }
}

/** A store that serves every namespace which its conditions admit. */
export class ClusterSecretStore extends Store {
  constructor(name: string, args: ClusterSecretStoreArgs, opts?: pulumi.ComponentResourceOptions) {
    super("ClusterSecretStore", name, args, opts);
  }
}
