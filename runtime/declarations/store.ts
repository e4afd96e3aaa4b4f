import * as pulumi from "@pulumi/pulumi";
import { STORE_FORMS, toStore } from "../../core/forms/stores.js";
import { invalid } from "../../core/schema/errors.js";
import type { StoreKind } from "../../core/schema/external-secret.js";
import { checkReferences, type DeclaredStore } from "../../core/schema/store.js";
import { Engine } from "../engines/engine.js";
import { reportAs } from "../inputs/messages.js";
import { urnOf } from "../inputs/outputs.js";
import { beginComponent } from "../inputs/resource-options.js";
import { type Parsed, parseUnwrapped, unwrap } from "../inputs/unwrap.js";
import { usesDeclaredIdentity } from "./identity.js";

/** Marks the arguments of a store that something else keeps. */
const EXISTING = Symbol("existing");

/** @internal */
export const asExisting = <T>(args: object): T => ({ ...args, [EXISTING]: true }) as T;

const OF_TENANT = Symbol("of a tenant");

/** @internal */
export const asTenants = <T>(args: T): T => ({ ...args, [OF_TENANT]: true });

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
    super(`external-secrets:index:${kind}`, name, {}, opts);
    const label = beginComponent(this, kind, name, args, opts);
    const {
      engine,
      [EXISTING]: isExisting,
      [OF_TENANT]: belongsToTenant,
      ...form
    } = args as typeof args & { [EXISTING]?: boolean; [OF_TENANT]?: boolean };
    reportAs(this, label, () => {
      if (!(engine instanceof Engine))
        throw invalid("it is not an engine", "Pass a DirectSync or an Operator", "engine");
    });

    this.kind = kind;
    this.engine = engine;
    const parsed = unwrap(form).then((unwrapped) =>
      reportAs(this, label, (): Parsed<DeclaredStore> => {
        const { value, ...rest } = parseUnwrapped(STORE_FORMS[kind][isExisting ? "existing" : "own"], unwrapped);
        const store = value && toStore(kind, label, name, value);
        if (store && rest.isKnown) checkReferences(store);
        return {
          ...rest,
          value: store && { ...store, belongsToTenant, usesDeclaredIdentity: usesDeclaredIdentity(store) },
        };
      }),
    );
    // Its URN comes only once its own `dependsOn` is done.
    const read = async ({ value, isKnown, after }: Parsed<DeclaredStore>): Promise<Parsed<DeclaredStore>> => {
      await urnOf(this);
      const found =
        value && isKnown ? await reportAs(this, label, () => engine.driver.existingStore(value)) : undefined;
      return { value: found ?? value, isKnown: found !== undefined, after };
    };
    this.declared = isExisting ? parsed.then(read) : parsed;
    this.ready = isExisting
      ? pulumi.output(this.declared.then(() => true))
      : engine.driver.add(kind, { parent: this, name, label, declared: this.declared }).done;
    this.name = this.ready.apply(() => pulumi.output(form.name).apply((own) => own ?? name));
    this.registerOutputs({});
  }
}
