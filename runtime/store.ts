import * as pulumi from "@pulumi/pulumi";
import { invalid } from "../core/schema/errors.js";
import type { StoreKind } from "../core/schema/external-secret.js";
import { parse } from "../core/schema/parse.js";
import { defined, objectName } from "../core/schema/shapes.js";
import { checkReferences, type DeclaredStore } from "../core/schema/store.js";
import { clusterSecretStoreSettings, secretStoreSettings } from "../core/sync/stores.js";
import { Engine } from "./engine.js";
import { usesDeclaredIdentity } from "./identity.js";
import { type Parsed, parseUnwrapped, unwrap } from "./inputs.js";
import { honourOptions } from "./options.js";
import { reportAs } from "./report.js";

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
    args: { engine: Engine; name?: pulumi.Input<string | undefined> },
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
        const parsed = parseUnwrapped(
          kind === "SecretStore" ? secretStoreSettings : clusterSecretStoreSettings,
          unwrapped,
        );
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
        return { ...parsed, value: { ...store, usesDeclaredIdentity: usesDeclaredIdentity(store) } };
      }),
    );
    this.ready = engine.driver.addStore(kind, { parent: this, name, label, declared: this.declared });
    this.name = this.ready.apply(() => pulumi.output(form.name).apply((own) => own ?? name));
    this.registerOutputs({});
  }
}
