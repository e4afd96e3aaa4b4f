import type { RoleAdmin } from "../../core/backends/vault/role.js";
import type { WantedRole } from "../../core/backends/vault/role-schema.js";
import { asFault, invalid } from "../../core/schema/errors.js";
import type { Handlers } from "../deletes/safe-deletes.js";
import { plainError } from "../state/format.js";
import { withCredential } from "../state/stack-config.js";

export interface Inputs {
  format: number;
  /** How messages name the resource. */
  label: string;
  /** A `WantedRole` as JSON. */
  wanted: string;
  /** `Part[]` as JSON, and a Pulumi secret; empty where the token comes from the environment. */
  token: string;
}

export interface State extends Inputs {
  /** False after a refresh that found a change. */
  isAsDeclared: boolean;
}

const wantedOf = ({ wanted }: Inputs): WantedRole => JSON.parse(wanted) as WantedRole;

/** How the record of a run names the two objects. It has no address, as a new one may lead to the same Vault. */
export const keysOfRole = ({
  vaultNamespace = "",
  mountPath,
  name,
}: WantedRole): Record<"role" | "policy", string> => ({
  role: `Vault role ${vaultNamespace} ${mountPath} ${name}`,
  policy: `Vault policy ${vaultNamespace} ${name}`,
});

async function withAdmin<T>(inputs: Inputs, work: (admin: RoleAdmin) => Promise<T>): Promise<T> {
  const { RoleAdmin } = await import("../../core/backends/vault/role.js");
  const none = invalid("there is no token to manage the role with", "Set it, or VAULT_TOKEN", "token");
  return withCredential(inputs.token, process.env.VAULT_TOKEN, none, (token) =>
    work(new RoleAdmin(wantedOf(inputs), token)),
  ).catch((error: unknown) => {
    throw plainError(asFault(error).at({ resource: inputs.label }).message);
  });
}

const placeOf = (inputs: Inputs): string => `${wantedOf(inputs).server} ${keysOfRole(wantedOf(inputs)).role}`;

export const vaultRole: Handlers<Inputs, State> = {
  identityOf: (_, state) => placeOf(state),

  diff: async (_, olds, news) => ({
    changes: !olds.isAsDeclared || olds.wanted !== news.wanted || olds.token !== news.token,
    replaces: placeOf(olds) === placeOf(news) ? [] : ["wanted"],
  }),

  create: (inputs) =>
    withAdmin(inputs, async (admin) => {
      await admin.checkFree();
      await admin.write();
      return { id: wantedOf(inputs).name, outs: { ...inputs, isAsDeclared: true } };
    }),

  update: (_id, _olds, news) =>
    withAdmin(news, (admin) => admin.write().then(() => ({ outs: { ...news, isAsDeclared: true } }))),

  read: (id, state) =>
    withAdmin(state, async (admin) => ({ id, props: { ...state, isAsDeclared: await admin.isAsDeclared() } })),

  async remove(_, state, verdict) {
    const keys = keysOfRole(wantedOf(state));
    verdict.require(keys.role, `the role of ${state.label}`);
    const going = (["role", "policy"] as const).filter((part) => !verdict.declares(keys[part]));
    if (going.length > 0) await withAdmin(state, (admin) => admin.remove(going));
  },
};
