import * as pulumi from "@pulumi/pulumi";
import { setSettings, toSecret } from "../core/forms/secrets.js";
import { lazy } from "../core/schema/lazy.js";
import { toDeclaredSecrets } from "../core/schema/secret-set.js";
import type { SecretSetSettings } from "../runtime/args/secrets.js";
import { type DeclaredSecrets, declareSecrets, type SecretStatus } from "../runtime/declarations/secrets.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine, SyncedSecret } from "../runtime/engines/engine.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";

export interface SecretSetArgs extends SecretSetSettings {
  /** Where the values are read, and with that, which engine syncs them. */
  store?: Store;
  /** In place of `store`, where all values are generated. */
  engine?: Engine;
}

/** Many Secrets, or one Secret in many namespaces, synced together and much faster than one by one. */
export class SecretSet extends pulumi.ComponentResource {
  private readonly declared: DeclaredSecrets;
  private readonly everything = lazy(() => this.declared.all());

  constructor(name: string, args: SecretSetArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:SecretSet", name, {}, opts);
    const label = beginComponent(this, "SecretSet", name, args, opts);
    const { store, engine, ...form } = args;

    this.declared = declareSecrets({
      parent: this,
      name,
      label,
      store,
      engine,
      form,
      schema: setSettings,
      toSecrets: (parsed, context) => toDeclaredSecrets(parsed, context, toSecret),
      isSet: true,
    });
    this.registerOutputs({});
  }

  /** Every Secret by "namespace/name". At preview it is unknown if any one changes; `secret()` is not. */
  get secrets(): pulumi.Output<Record<string, SecretStatus>> {
    return this.everything();
  }

  /** One Secret's outputs. The namespace is needed only where the name is in several. */
  secret(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret {
    return this.declared.named(name, namespace);
  }
}
