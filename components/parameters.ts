import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { toDeclaredSecret } from "../core/schema/declaration.js";
import { asFault } from "../core/schema/errors.js";
import {
  allReferences,
  compileDocument,
  parametersSettings,
  REFERENCE,
  secretsRead,
} from "../core/schema/parameters.js";
import { UNKNOWN } from "../core/schema/parse.js";
import type { ParametersSettings, ReferenceOptions } from "../runtime/args/others.js";
import type { RemoteRef } from "../runtime/args/secrets.js";
import { declareSecrets } from "../runtime/declarations/secrets.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine, SyncedSecret } from "../runtime/engines/engine.js";
import { reportAs } from "../runtime/inputs/messages.js";
import { outputOf } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseUnwrapped, unwrap } from "../runtime/inputs/unwrap.js";
import { SecretStore, type SecretStoreArgs } from "./secret-store.js";

export interface ParametersArgs extends ParametersSettings {
  /** The `DirectSync` or `Operator` that does the work. */
  engine: Engine;
}

declare const isReference: unique symbol;
/** A leaf of a document that is read when the Secret is synced. */
export type DocumentReference = { readonly [isReference]: true };

const referenceTo = (fields: object): DocumentReference => ({ [REFERENCE]: fields }) as unknown as DocumentReference;

/** One Secret that holds a JSON document, of which some leaves come from Secrets, ConfigMaps and stores. */
export class Parameters extends pulumi.ComponentResource implements SyncedSecret {
  /** Resolves once the Secret exists, so whatever uses it waits for it. */
  readonly secretName: pulumi.Output<string>;
  /** The names of the keys that it writes, sorted. */
  readonly keys: pulumi.Output<string[]>;
  /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
  readonly revision: pulumi.Output<string>;

  /** A reference to one key of a Secret. */
  static secretKey(
    secret: pulumi.Input<string>,
    key: pulumi.Input<string>,
    options?: ReferenceOptions,
  ): DocumentReference {
    return referenceTo({ ...options, secret, key });
  }

  /** ESO cannot read a ConfigMap, so on both engines it is read by `pulumi up`. */
  static configMapKey(
    configMap: pulumi.Input<string>,
    key: pulumi.Input<string>,
    options?: ReferenceOptions,
  ): DocumentReference {
    return referenceTo({ ...options, configMap, key });
  }

  /** A reference to a remote key of a store. */
  static remote(store: Store, remote: RemoteRef, options?: ReferenceOptions): DocumentReference {
    return referenceTo({ ...options, store, remote });
  }

  constructor(name: string, { engine, ...form }: ParametersArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:Parameters", name, {}, opts);
    const label = beginComponent(this, "Parameters", name, form, opts);

    // A first reading, only to learn which Secrets and ConfigMaps the document names.
    const sources = unwrap(form, () => ({ name: "any" })).then((unwrapped) =>
      reportAs(this, label, () => {
        const { value, isKnown } = parseUnwrapped(parametersSettings, unwrapped);
        return value && isKnown
          ? { namespace: value.namespace, names: secretsRead(value), references: allReferences(value) }
          : undefined;
      }),
    );
    const configMaps = new Map<string, Record<string, string> | undefined>();
    const areConfigMapsRead = sources.then(async (found) => {
      await unwrap(this.urn);
      const wanted = (found?.references ?? []).filter(({ configMap }) => configMap !== undefined);
      for (const { configMap: name = "", key, optional } of wanted) {
        const object = await reportAs(this, label, () =>
          engine.driver
            .readConfigMap({ kind: "ConfigMap", namespace: found?.namespace, name })
            .catch((error: unknown) => {
              if (pulumi.runtime.isDryRun() && asFault(error).mayResolveLater) return UNKNOWN;
              throw error;
            }),
        );
        // At preview, what is missing may be what the update creates.
        if (
          typeof object === "symbol" ||
          (pulumi.runtime.isDryRun() && !optional && (key ? object?.data?.[key] : object) === undefined)
        )
          return UNKNOWN;
        configMaps.set(name, object?.data);
      }
      return true;
    });

    const storeName = `${name}-sources`;
    const scope = pulumi
      .all([form.namespace, outputOf(sources.then((found) => found?.names))])
      .apply(([namespace, names]) => ({ namespace, names }));
    const provider = {
      kubernetes: engine.driver.readOwnSecrets(this, storeName, scope),
    } as SecretStoreArgs["provider"];
    const store = new SecretStore(storeName, { engine, namespace: form.namespace, provider }, { parent: this });

    const synced = declareSecrets({
      parent: this,
      name,
      label,
      store,
      form: { ...form, areConfigMapsRead },
      schema: parametersSettings.extend({ areConfigMapsRead: z.literal(true) }),
      toSecrets({ key, from, document, references, onConflict, areConfigMapsRead: _, ...rest }, context) {
        const { template, data, dataFrom } = compileDocument({ from, document, references, onConflict }, configMaps);
        return [
          toDeclaredSecret(
            { ...rest, data, dataFrom, deletionPolicy: "Merge", template: { data: { [key]: template } } },
            { ...context, defaultName: name },
          ),
        ];
      },
    }).one(() => 0);

    this.secretName = synced.secretName;
    this.keys = synced.keys;
    this.revision = synced.revision;
    this.registerOutputs({});
  }
}
