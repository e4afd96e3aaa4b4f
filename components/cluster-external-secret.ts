import * as pulumi from "@pulumi/pulumi";
import { fanOutSettings, toFanOut } from "../core/forms/secrets.js";
import { targetName } from "../core/schema/external-secret.js";
import type { ClusterExternalSecretSettings } from "../runtime/args/secrets.js";
import { declare } from "../runtime/declarations/declare.js";
import { showSecret } from "../runtime/declarations/declared-input.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine } from "../runtime/engines/engine.js";
import { outputOf } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";

export interface ClusterExternalSecretArgs extends ClusterExternalSecretSettings {
  /** A ClusterSecretStore: where the values are read, and with that, which engine syncs them. */
  store?: Store;
  /** In place of `store`, where all values are generated. */
  engine?: Engine;
}

/** One Secret in every namespace that has a label, or is in a list. */
export class ClusterExternalSecret extends pulumi.ComponentResource {
  /** Resolves once the Secret exists in each namespace. */
  readonly secretName: pulumi.Output<string>;
  /** The namespaces that were chosen in this run, sorted. Empty under mocks, and where files are rendered. */
  readonly namespaces: pulumi.Output<string[]>;

  constructor(name: string, args: ClusterExternalSecretArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:ClusterExternalSecret", name, {}, opts);
    const label = beginComponent(this, "ClusterExternalSecret", name, args, opts);
    const { store, engine: given, ...form } = args;

    const { engine, child } = declare(
      { parent: this, name, label, store, engine: given, form, schema: fanOutSettings },
      {
        make(parsed, { stores, ...context }) {
          const { each: secret, ...fanOut } = toFanOut(parsed, { ...context, defaultName: name });
          return { ...fanOut, each: { secret, stores } };
        },
        show: ({ each, selection }) => [showSecret(each.secret, selection)],
      },
    );
    const synced = engine.driver.add("ClusterExternalSecret", child);

    const known = outputOf(
      child.declared.then(({ value, isKnown }) => (value && isKnown ? targetName(value.each.secret) : undefined)),
    );
    this.secretName = synced.done.apply(() => known);
    this.namespaces = this.secretName.apply(() =>
      (synced.declares?.() ?? []).flatMap(({ kind, namespace }) => (kind === "Secret" && namespace ? namespace : [])),
    );
    this.registerOutputs({});
  }
}
