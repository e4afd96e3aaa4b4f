// The logins that we manage. Each loads its client only when it is used.

import type { WantedProfile } from "../../backends/ibm/profile-schema.js";
import type { WantedRole } from "../../backends/vault/role-schema.js";
import { digestOf } from "../../schema/digest.js";
import { quote } from "../../schema/errors.js";
import { defined } from "../../schema/shapes.js";
import type { LoginKind } from "./reconciler.js";

const sameAddress = (a: string, b: string): boolean =>
  a.replace(/\/+$/, "").toLowerCase() === b.replace(/\/+$/, "").toLowerCase();

export const VAULT_ROLE: LoginKind<WantedRole> = {
  name: "VaultRole",
  describe: ({ name, vaultNamespace }) =>
    `Vault's role and policy ${quote([vaultNamespace, name].filter(Boolean).join("/"))}`,
  credentialField: "token",
  idOf: ({ server, vaultNamespace, mountPath, name }) =>
    `${name}-${digestOf([server, vaultNamespace ?? "", mountPath], 8)}`,
  serverOf: ({ server }) => server,
  identitiesOf: ({ server, vaultNamespace: namespace = "", mountPath, name }) => [
    { kind: "VaultRole", server, namespace, name: `${mountPath}/${name}` },
    { kind: "VaultPolicy", server, namespace, name },
  ],
  ambient({ server }) {
    const { VAULT_ADDR, VAULT_TOKEN } = process.env;
    return VAULT_TOKEN && sameAddress(VAULT_ADDR ?? "", server)
      ? { credential: VAULT_TOKEN }
      : { fix: `Set it, or set VAULT_TOKEN together with VAULT_ADDR=${server}` };
  },
  connect: async (wanted, token) => new (await import("../../backends/vault/role.js")).RoleAdmin(wanted, token),
};

export const TRUSTED_PROFILE: LoginKind<WantedProfile> = {
  name: "TrustedProfile",
  describe: ({ name }) => `the trusted profile ${quote(name)}`,
  credentialField: "apiKey",
  idOf: () => "profile",
  serverOf: ({ iamEndpoint }) => iamEndpoint,
  identitiesOf: ({ name }, uid) => [defined({ kind: "TrustedProfile", name, instance: uid })],
  ambient({ iamEndpoint }) {
    const { IBMCLOUD_API_KEY, IC_API_KEY, IBMCLOUD_IAM_API_ENDPOINT = "" } = process.env;
    const credential = IBMCLOUD_API_KEY ?? IC_API_KEY;
    const isMeant =
      /^https:\/\/([\w-]+\.)*iam\.cloud\.ibm\.com\/?$/.test(iamEndpoint) ||
      sameAddress(IBMCLOUD_IAM_API_ENDPOINT, iamEndpoint);
    return credential && isMeant
      ? { credential }
      : {
          fix: `Set it, or IBMCLOUD_API_KEY${isMeant ? "" : ` together with IBMCLOUD_IAM_API_ENDPOINT=${iamEndpoint}`}`,
        };
  },
  connect: async (wanted, apiKey) =>
    (await import("../../backends/ibm/trusted-profile.js")).ProfileAdmin.connect(wanted, apiKey),
};
