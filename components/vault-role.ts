import { isDeepStrictEqual } from "node:util";
import * as pulumi from "@pulumi/pulumi";
import { vaultRoleLogin, vaultRoleSettings, type WantedRole } from "../core/backends/vault/role-schema.js";
import { VAULT_ROLE } from "../core/engine/seam.js";
import { jsonOf } from "../core/net/http.js";
import { isPlaceholder, parse } from "../core/schema/parse.js";
import type { VaultRoleLogin, VaultRoleSettings } from "../runtime/args/others.js";
import {
  type AccountArgs,
  addServiceAccount,
  type ServiceAccountRef,
  storedCredential,
} from "../runtime/declarations/identity.js";
import { after } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";
import type { Outputs } from "../runtime/run/ask-pulumi.js";
import { Dynamic, dynamicType } from "../runtime/run/dynamic-resource.js";
import { currentRun, stackName } from "../runtime/run/run.js";
import { previousSelf } from "../runtime/state/renames.js";

/** What a store takes as its `auth`. */
export interface VaultRoleAuth {
  /** The login with the role. */
  kubernetes: {
    /** Where the auth method is mounted. */
    mountPath: string;
    /** The role's name. */
    role: string;
    /** The service account that may log in. */
    serviceAccountRef: ServiceAccountRef;
  };
}

export interface VaultRoleArgs extends AccountArgs, VaultRoleSettings, VaultRoleLogin {}

/** Lets one service account read some folders of Vault's KV engine, through Vault's Kubernetes login. */
export class VaultRole extends pulumi.ComponentResource {
  /** For a `vault` store. Resolves once the login works. */
  readonly auth: pulumi.Output<VaultRoleAuth>;

  constructor(name: string, { engine, token, ...args }: VaultRoleArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:VaultRole", name, {}, opts);
    const label = beginComponent(this, "VaultRole", name, args, opts);
    const login = parseArgs(this, label, vaultRoleLogin, { token });
    const own = parseArgs(this, label, vaultRoleSettings, args, (given) => {
      const named = given.name ?? (parse(vaultRoleSettings.shape.name, name, ["name"]) as string);
      const where = `${given.server} ${given.vaultNamespace}`;
      if (!isPlaceholder(named) && !isPlaceholder(where))
        currentRun(this).graph.add(where, `Vault's policy "${named}"`, { resource: label })();
      return { ...given, name: named };
    });

    const inputs = {
      label,
      stack: `stack ${stackName()}`,
      wanted: own.get((given) => JSON.stringify(given)),
      token: pulumi.secret(login.get((given) => storedCredential(given.token))),
    };
    const keys = own.resolved.then(({ value, isKnown }) =>
      value && isKnown ? VAULT_ROLE.identitiesOf(value) : undefined,
    );
    // Vault holds one role of each name, so a renamed component carries on with the one that it had.
    const isSame = keys.then((ours) => {
      const isOurs = ({ wanted }: Outputs): boolean =>
        isDeepStrictEqual(VAULT_ROLE.identitiesOf(jsonOf(String(wanted)) ?? ({} as WantedRole)), ours);
      return ours && isOurs;
    });
    const [type, child] = ["VaultRole", `${name}-role`];
    const checked: Promise<pulumi.Resource[]> = Promise.all([login.checked, own.checked]).then(() => []);
    const role = new Dynamic(
      {
        type,
        provider: "vaultRole",
        name: child,
        inputs,
        declares: () => keys,
      },
      {
        parent: this,
        dependsOn: checked,
        aliases: [previousSelf({ parent: this, type: dynamicType(type), name: child, isSame })],
      },
    );

    const account = own.get(({ namespace, serviceAccount }) => ({ name: serviceAccount, namespace }));
    const made = [role, ...addServiceAccount(this, name, engine, account, pulumi.output<Record<string, string>>({}))];
    const kubernetes = pulumi.output({
      mountPath: own.get(({ mountPath }) => mountPath),
      role: own.get((given) => given.name),
      serviceAccountRef: pulumi
        .all([account, own.get(({ audience }) => audience ?? "")])
        .apply(([ref, audience]) => ({ ...ref, ...(audience && { audiences: [audience] }) })),
    });
    this.auth = after(made, pulumi.output({ kubernetes }));
    this.registerOutputs({});
  }
}
