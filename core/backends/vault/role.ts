// A policy for some folders of a KV engine, and the Kubernetes login role that grants it to one service account.
import { isDeepStrictEqual } from "node:util";
import { DEFAULT_PACE, Gate } from "../../net/gate.js";
import { encodePath } from "../../net/http.js";
import { type Call, Rest } from "../../net/rest.js";
import { deniedOn403, missingOn, Refusal } from "../../net/sdk.js";
import { asFault, Fault, quote } from "../../schema/errors.js";
import type { WantedRole } from "./role-schema.js";

const MARK = "# Managed by pulumi-external-secrets";

function policyOf({ path, version, prefixes, write, owner }: WantedRole): string {
  const capabilities = JSON.stringify(["read", "list", ...(write ? ["create", "update", "delete"] : [])]);
  const roots = version === "v1" ? [path] : [`${path}/data`, `${path}/metadata`];
  const rules = prefixes.flatMap((prefix) =>
    roots.map((root) => `path "${root}/${prefix}/*" { capabilities = ${capabilities} }`),
  );
  return [`${MARK} (${owner})`, ...rules].join("\n");
}

const roleOf = ({ name, namespace, serviceAccount }: WantedRole): Record<string, string[] | string> => ({
  bound_service_account_names: [serviceAccount],
  bound_service_account_namespaces: [namespace],
  bound_service_account_namespace_selector: "",
  token_policies: [name],
});

export class RoleAdmin {
  private readonly api: Rest;
  private readonly paths: Record<"policy" | "role", string>;

  constructor(
    private readonly wanted: WantedRole,
    token: string,
  ) {
    const { server, ca, vaultNamespace, name, mountPath } = wanted;
    this.api = new Rest(new Gate(`Vault at ${server}`, DEFAULT_PACE), server, {
      tls: { ca },
      headers: { "x-vault-token": token.trim(), "x-vault-namespace": vaultNamespace },
      // A path with no handler is a 404 with an error, and a missing object one with none.
      codeOf: ({ errors }) => (Array.isArray(errors) && errors.length === 0 ? "NotFound" : undefined),
    });
    this.paths = { policy: `sys/policies/acl/${name}`, role: `auth/${mountPath}/role/${name}` };
  }

  private async send(part: "policy" | "role", call: Partial<Call>): Promise<Record<string, unknown> | undefined> {
    const path = this.paths[part];
    const reply = await this.api
      .send({ ...call, path: `/v1/${encodePath(path)}` })
      .catch(missingOn("NotFound"))
      .catch(deniedOn403(path, "Give a token that is valid, and that may manage it", call.method && "writing"))
      .catch((error: unknown) => {
        if (!(error instanceof Refusal) || error.status !== 404) throw error;
        const cause = `Vault has no auth method at ${quote(this.wanted.mountPath)}`;
        throw new Fault({ kind: "missing", field: "mountPath", cause, fix: "Enable Kubernetes auth there" });
      });
    return reply?.status === 200 ? this.api.parse<{ data: Record<string, unknown> }>(reply, Boolean).data : undefined;
  }

  private async read(): Promise<{ policy?: string; role?: Record<string, unknown> }> {
    const [policy, role] = await Promise.all([this.send("policy", {}), this.send("role", {})]);
    return { policy: policy?.policy as string | undefined, role };
  }

  /** Throws if someone else has made the policy or the role. The policy is written first, so its mark stands for both. */
  async checkFree(): Promise<void> {
    const [{ policy, role }, { name, owner }] = [await this.read(), this.wanted];
    const isOurs = policy?.startsWith(`${MARK} (${owner})`);
    if (isOurs ? !role || isDeepStrictEqual(role.token_policies, [name]) : policy === undefined && !role) return;
    const cause = `Vault has a ${role ? "role" : "policy"} ${quote(name)} that this resource did not make`;
    throw new Fault({ kind: "conflict", field: "name", cause, fix: "Choose another name, or delete that one" });
  }

  async isAsDeclared(): Promise<boolean> {
    const { policy, role } = await this.read();
    const fields = Object.entries(roleOf(this.wanted));
    return (
      policy === policyOf(this.wanted) && fields.every(([name, value]) => isDeepStrictEqual(role?.[name] ?? "", value))
    );
  }

  async write(): Promise<void> {
    await this.send("policy", { method: "PUT", json: { policy: policyOf(this.wanted) } });
    await this.send("role", { method: "POST", json: roleOf(this.wanted) });
  }

  /** A policy that has lost its mark is someone else's now. */
  async remove(parts: ("role" | "policy")[]): Promise<void> {
    const policy = await this.send("policy", {});
    if (policy && !String(policy.policy).startsWith(MARK)) return;
    for (const part of parts) {
      await this.send(part, { method: "DELETE" }).catch((error: unknown) => {
        if (asFault(error).kind !== "missing") throw error;
      });
    }
  }
}
