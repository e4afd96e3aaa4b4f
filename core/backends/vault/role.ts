// A policy for some folders of a KV engine, and the Kubernetes login role that grants it to one service account.

import { isDeepStrictEqual } from "node:util";
import { DEFAULT_PACE, Gate } from "../../net/gate.js";
import { encodePath } from "../../net/http.js";
import { Rest, type RestRequest } from "../../net/rest.js";
import { deniedOn403, missingOn, Refusal } from "../../net/sdk.js";
import { asFault, Fault, quote } from "../../schema/errors.js";
import { durationMs } from "../../schema/shapes.js";
import type { FoundLogin, LoginAdmin } from "../backend.js";
import type { WantedRole } from "./role-schema.js";

function rulesOf({ path, version, prefixes, write }: WantedRole): string {
  const capabilities = JSON.stringify(["read", "list", ...(write ? ["create", "update", "delete"] : [])]);
  const roots = version === "v1" ? [path] : [`${path}/data`, `${path}/metadata`];
  const rules = prefixes.flatMap((prefix) =>
    roots.map((root) => `path "${root}/${prefix}/*" { capabilities = ${capabilities} }`),
  );
  return rules.join("\n");
}

const roleOf = ({
  name,
  namespace,
  serviceAccount,
  audience,
  ttl,
}: WantedRole): Record<string, string[] | string | number> => ({
  ...(audience !== undefined && { audience }),
  ...(ttl !== undefined && { token_ttl: Math.round((durationMs(ttl) ?? 0) / 1000) }),
  bound_service_account_names: [serviceAccount],
  bound_service_account_namespaces: [namespace],
  bound_service_account_namespace_selector: "",
  token_policies: [name],
});

export class RoleAdmin implements LoginAdmin {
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

  private async send(
    part: "policy" | "role",
    call: Partial<RestRequest>,
  ): Promise<Record<string, unknown> | undefined> {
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

  /** The policy is written first, so its mark stands for both. */
  async find(): Promise<FoundLogin | undefined> {
    const { policy, role } = await this.read();
    if (policy === undefined && !role) return undefined;
    const [mark, ...rules] = policy?.split("\n") ?? [];
    const hasFields = Object.entries(roleOf(this.wanted)).every(([name, value]) =>
      isDeepStrictEqual(role?.[name] ?? "", value),
    );
    return { mark, isAsDeclared: hasFields && rules.join("\n") === rulesOf(this.wanted) };
  }

  async write(mark: string, _: unknown, onWrite: () => void): Promise<undefined> {
    await this.send("policy", { method: "PUT", json: { policy: `# ${mark}\n${rulesOf(this.wanted)}` } });
    onWrite();
    // Vault keeps a field that a write leaves out.
    await this.send("role", { method: "POST", json: { audience: "", token_ttl: 0, ...roleOf(this.wanted) } });
  }

  async remove(_: unknown, what: "all" | "login"): Promise<void> {
    for (const part of what === "all" ? (["role", "policy"] as const) : (["role"] as const)) {
      await this.send(part, { method: "DELETE" }).catch((error: unknown) => {
        if (asFault(error).kind !== "missing") throw error;
      });
    }
  }
}
