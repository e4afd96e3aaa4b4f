import * as pulumi from "@pulumi/pulumi";
import { checkIsolation, grantOfTenant, guardOfTenant, namespaceOfTenant } from "../core/forms/tenant.js";
import { invalid } from "../core/schema/errors.js";
import { parse } from "../core/schema/parse.js";
import { namespaceName } from "../core/schema/shapes.js";
import { tenantSettings } from "../core/schema/tenant.js";
import type { TenantSettings } from "../runtime/args/others.js";
import type { SecretSetMember } from "../runtime/args/secrets.js";
import type { StoreProvider } from "../runtime/args/stores.js";
import { addServiceAccount, type ServiceAccountRef } from "../runtime/declarations/identity.js";
import { keepNamespace } from "../runtime/declarations/namespaces.js";
import { asTenants, Store } from "../runtime/declarations/store.js";
import type { Engine } from "../runtime/engines/engine.js";
import { addGrant } from "../runtime/engines/rbac.js";
import { reportAs } from "../runtime/inputs/messages.js";
import { after, outputOf } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";
import type { ClusterSecretStore } from "./cluster-secret-store.js";
import { SecretSet } from "./secret-set.js";
import { SecretStore } from "./secret-store.js";

export interface TenantArgs extends TenantSettings {
  /** The `DirectSync` or `Operator` that does the work. */
  engine: Engine;
  /** False uses a namespace that exists. `onRemoval` says what becomes of one that we create. @default true */
  createNamespace?: boolean;
  /** The tenant's own secret manager and login. A function is given the tenant's service account. */
  provider?: pulumi.Input<StoreProvider> | ((account: pulumi.Output<ServiceAccountRef>) => pulumi.Input<StoreProvider>);
  /** A shared store, beside `provider` or in its place. The namespace is given the labels that its `namespaceSelector` asks for. */
  sharedStore?: ClusterSecretStore;
  /** Several shared stores, each treated as `sharedStore` is. */
  sharedStores?: ClusterSecretStore[];
  /** The tenant's Secrets by name, as in a `SecretSet`. */
  secrets?: pulumi.Input<Record<string, pulumi.Input<SecretSetMember>>>;
}

/** A team's namespace with its own identity, store, Secrets and guard rails. */
export class Tenant extends pulumi.ComponentResource {
  /** Resolves once the namespace exists. */
  readonly namespace: pulumi.Output<string>;
  /** The tenant's own service account. */
  readonly serviceAccount: pulumi.Output<ServiceAccountRef>;
  /** The tenant's own store, or without `provider` the first shared one. */
  readonly store: Store;
  /** The tenant's Secrets. */
  readonly secrets: SecretSet;

  constructor(name: string, args: TenantArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:Tenant", name, {}, opts);
    const label = beginComponent(this, "Tenant", name, args, opts);
    const { engine, createNamespace = true, provider, sharedStore, sharedStores = [], secrets = {}, ...form } = args;
    const shared = [sharedStore ?? [], sharedStores].flat();
    reportAs(this, label, () => {
      if (!provider && shared.length === 0)
        throw invalid("it needs a store", "Set provider, sharedStore or both", "provider");
      if (!shared.every((one) => one instanceof Store && one.kind === "ClusterSecretStore"))
        throw invalid("a shared store is not a ClusterSecretStore", "Pass the component itself", "sharedStores");
    });
    const own = parseArgs(this, label, tenantSettings, form, (given) => ({
      ...given,
      namespace: given.namespace ?? parse(namespaceName, name, ["namespace"]),
    }));
    const { addObject } = engine.driver;
    const checkOf = (store: Store): Promise<Record<string, string> | undefined> =>
      store.declared.then(({ value, isKnown }) =>
        value && isKnown ? reportAs(this, label, () => checkIsolation(value)) : undefined,
      );

    const admitted = pulumi.all(shared.map((store) => outputOf(checkOf(store))));
    const metadata = pulumi
      .all([own.get((given) => given), admitted])
      .apply((parts) => reportAs(this, label, () => namespaceOfTenant(...parts)));
    const made = createNamespace
      ? engine.driver.addNamespace({
          parent: this,
          name: `${name}-namespace`,
          label,
          body: metadata,
          onRemoval: own.resolved.then(
            ({ value }) => value?.onRemoval,
            () => undefined,
          ),
          dependsOn: own.checked,
        })
      : [];
    if (!createNamespace) keepNamespace(this, own.resolved);
    // From the arguments themselves, so that it stays known when the account's annotations are not.
    this.namespace = after(
      made,
      pulumi.output(form.namespace).apply((given) => given ?? name),
    );

    const account = pulumi
      .all([this.namespace, form.serviceAccount])
      .apply(([namespace, given]) => ({ name: given ?? "secrets", namespace }));
    this.serviceAccount = after(
      addServiceAccount(
        this,
        name,
        engine,
        account,
        own.get((given) => given.serviceAccountAnnotations ?? {}),
      ),
      account,
    );

    const children = { parent: this };
    const login = typeof provider === "function" ? provider(this.serviceAccount) : provider;
    const ownStore =
      login &&
      new SecretStore(name, asTenants({ engine, namespace: this.serviceAccount.namespace, provider: login }), children);
    const stores: Store[] = [ownStore || [], shared].flat();
    this.store = stores[0] as Store;
    const isolated = Promise.all(stores.map(checkOf)).then(() => own.checked);

    const refs = stores.map(({ declared, kind }) => ({
      name: outputOf(declared.then(({ value, isKnown }) => (isKnown ? value?.name : undefined))),
      kind,
    }));
    const guard = pulumi
      .all([own.get((given) => given), pulumi.output(refs)])
      .apply((parts) => guardOfTenant(...parts));
    const admission = {
      parent: this,
      apiVersion: "admissionregistration.k8s.io/v1",
      fields: ["spec"],
      dependsOn: isolated,
    };
    const guards = [
      addObject({ ...admission, name: `${name}-guard`, kind: "ValidatingAdmissionPolicy", body: guard.policy }),
      addObject({
        ...admission,
        name: `${name}-guard-binding`,
        kind: "ValidatingAdmissionPolicyBinding",
        body: guard.binding,
      }),
    ];
    // The rights come after the guard that bounds them.
    const rights = addGrant(addObject, this, name, after([...made, ...guards], own.get(grantOfTenant)));

    this.secrets = new SecretSet(
      name,
      { store: this.store, namespace: this.namespace, secrets },
      // While the Secrets' delete waits, Pulumi keeps what they depend on.
      { ...children, dependsOn: [...guards, ...rights] },
    );
    this.registerOutputs({});
  }
}
