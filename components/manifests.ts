import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { idOf } from "../core/kube/objects.js";
import { filesAt } from "../core/manifests/files.js";
import { type Entry, Inventory } from "../core/manifests/inventory.js";
import { invalid, listOf, summarize } from "../core/schema/errors.js";
import type { DeclaredSecret } from "../core/schema/external-secret.js";
import { HINTS, isKept } from "../core/schema/gitops.js";
import { FURTHER_KINDS, manifestsSettings } from "../core/schema/manifests.js";
import { parse } from "../core/schema/parse.js";
import { defined, without } from "../core/schema/shapes.js";
import type { DeclaredStore } from "../core/schema/store.js";
import type { ManifestsSettings } from "../runtime/args/others.js";
import { declare } from "../runtime/declarations/declare.js";
import { showPush, showSecret } from "../runtime/declarations/declared-input.js";
import { type DeclaredSecrets, declareSecrets, type SecretStatus } from "../runtime/declarations/secrets.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine, SyncedSecret } from "../runtime/engines/engine.js";
import { reportAs, resourceError, warnAs } from "../runtime/inputs/messages.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { unwrap } from "../runtime/inputs/unwrap.js";
import { ClusterSecretStore } from "./cluster-secret-store.js";
import { SecretStore, type SecretStoreArgs } from "./secret-store.js";

/** None of these is an Output: the files decide which resources there are. */
export interface ManifestsArgs extends ManifestsSettings {
  /** The `DirectSync` or `Operator` that does the work. */
  engine: Engine;
  /** Stores that the files name and do not hold. */
  stores?: Store[];
}

/** The ordering hints in a file that we rendered are not part of the declaration. */
function ownAnnotations(
  { found }: Entry<unknown>,
  annotations: Record<string, string> | undefined,
): Record<string, string> | undefined {
  const own = without(annotations, found.piece?.isRendered ? HINTS : []);
  return Object.keys(own).length > 0 ? own : undefined;
}

function secretOf(entry: Entry<DeclaredSecret>): DeclaredSecret {
  const { metadata } = entry.value;
  return {
    ...entry.value,
    keepOnDestroy: isKept(metadata.annotations),
    metadata: defined({ ...metadata, annotations: ownAnnotations(entry, metadata.annotations) }),
  };
}

/** Makes resources of existing ESO YAML files, on either engine. Other kinds in the files are passed over. */
export class Manifests extends pulumi.ComponentResource {
  /** The stores that the files hold. */
  readonly stores: Store[];
  private readonly declared: DeclaredSecrets;

  constructor(name: string, { engine, stores = [], ...args }: ManifestsArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:Manifests", name, {}, opts);
    const label = beginComponent(this, "Manifests", name, args, opts);
    const inventory = reportAs(this, label, () => {
      const { files, namespace, onExisting, kinds: only } = parse(manifestsSettings, args);
      const read = new Inventory({ namespace: () => namespace, onExisting, asWebhook: true, only }).read(
        files.flatMap((path) => filesAt(path)),
      );
      // An empty set would delete every Secret that it had.
      if (read.faults.length + read.secrets.length + read.stores.size + read.fanOuts.length + read.pushes.length === 0)
        throw invalid("they hold no store and no ExternalSecret", "Check the paths", "files");
      return read;
    });
    if (inventory.faults.length > 0) throw resourceError(summarize(inventory.faults), this);
    const skipped = [...inventory.objects.keys()].filter((what) => /^(Secret|ConfigMap) /.test(what));
    if (skipped.length > 0)
      void pulumi.log.warn(
        `${label} does not apply ${listOf(skipped)}: whatever refers to them reads the cluster.`,
        this,
      );

    const passed = FURTHER_KINDS.filter((kind) => inventory.others.some(({ content }) => content.kind === kind));
    if (passed.length > 0)
      warnAs(this, label, [`it passes over each ${listOf(passed)}. To run them, name them in \`kinds\`.`]);

    const { adoptFrom } = args;
    this.stores = [...inventory.stores.values()].map((entry) => {
      const { name: storeName, namespace, labels, annotations } = entry.value as DeclaredStore;
      const spec = entry.found.content.spec as Pick<SecretStoreArgs, "provider">;
      const common = {
        ...spec,
        engine,
        name: storeName,
        adoptFrom,
        labels,
        annotations: ownAnnotations(entry, annotations),
        onExisting: args.onExisting === "adopt" ? args.onExisting : undefined,
      };
      return namespace === undefined
        ? new ClusterSecretStore(`${name}/${storeName}`, common, { parent: this })
        : new SecretStore(`${name}/${namespace}/${storeName}`, { ...common, namespace }, { parent: this });
    });
    const otherStores = [...this.stores, ...stores];
    const declaring = {
      parent: this,
      name,
      label,
      engine,
      store: undefined,
      otherStores,
      form: {},
      schema: z.object({}),
    };
    const complete = (secret: DeclaredSecret): DeclaredSecret => ({ ...inventory.withGenerators(secret), adoptFrom });
    const toSecrets = (): DeclaredSecret[] => inventory.secrets.map(secretOf).map(complete);
    this.declared = declareSecrets({ ...declaring, toSecrets, isSet: true });
    for (const { value, found } of inventory.fanOuts) {
      const secret = complete(secretOf({ value: value.each, found }));
      const { child } = declare(
        { ...declaring, name: `${name}/${value.name}`, label: secret.resource },
        {
          make: (_, context) => ({ ...value, each: { secret, stores: context.stores } }),
          show: () => [showSecret(secret, value.selection)],
        },
      );
      engine.driver.add("ClusterExternalSecret", child);
    }
    for (const { push, selection } of inventory.pushes.map(({ value }) => value)) {
      const { child } = declare(
        { ...declaring, name: `${name}/${selection ? push.metadata.name : idOf(push.metadata)}`, label: push.resource },
        {
          make: (_, context) => ({ push: { ...push, adoptFrom }, selection, stores: context.stores }),
          show: () => [showPush(push, selection)],
        },
      );
      // It may push a Secret of the same files.
      const afterSecrets = unwrap(this.declared.done).then(() => child.dependsOn ?? []);
      engine.driver.add(selection ? "ClusterPushSecret" : "PushSecret", { ...child, dependsOn: afterSecrets });
    }
    this.registerOutputs({});
  }

  /** Every Secret of the files' ExternalSecrets, by "namespace/name". */
  get secrets(): pulumi.Output<Record<string, SecretStatus>> {
    return this.declared.all();
  }

  /** One Secret's outputs. The namespace is needed only where the name is in several. */
  secret(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret {
    return this.declared.named(name, namespace);
  }
}
