import type { Credential } from "../../schema/references.js";
import type { StoreContext } from "../backend.js";
import { podToken } from "../pod.js";
import type { VaultConfig } from "./schema.js";

type Auth = NonNullable<VaultConfig["auth"]>;

export interface LoginRequest {
  /** How messages name it. */
  method: string;
  path: string;
  body: Record<string, string | undefined>;
}

/** Undefined where there is nothing to log in with: a token, or no auth at all. */
export async function loginRequest(auth: Auth, context: StoreContext): Promise<LoginRequest | undefined> {
  const read = async (from: Credential | undefined, key?: string): Promise<string | undefined> =>
    from && (await context.credential(from, key));
  const { appRole, kubernetes, jwt, cert } = auth;
  if (appRole) {
    const body = {
      role_id: appRole.roleId?.trim() ?? (await read(appRole.roleRef)),
      secret_id: await read(appRole.secretRef),
    };
    return { method: "AppRole", path: `${appRole.path}/login`, body };
  }
  if (kubernetes) {
    const { serviceAccountRef: account, role, mountPath } = kubernetes;
    const token = account ? await context.serviceAccountToken(account) : await read(kubernetes.secretRef, "token");
    const method = `Kubernetes role "${role}"${account ? ` for service account "${account.namespace ?? context.namespace}/${account.name}"` : ""}`;
    return {
      method,
      path: `${mountPath}/login`,
      body: { role, jwt: token ?? (await podToken("Set auth.kubernetes.serviceAccountRef")) },
    };
  }
  if (jwt) {
    const issued = jwt.kubernetesServiceAccountToken;
    const token = issued
      ? await context.serviceAccountToken(
          issued.serviceAccountRef,
          issued.audiences ?? ["vault"],
          issued.expirationSeconds,
        )
      : await read(jwt.secretRef);
    return {
      method: `JWT role "${jwt.role ?? ""}"`,
      path: `${jwt.path}/login`,
      body: { role: jwt.role?.trim(), jwt: token },
    };
  }
  if (cert) return { method: "certificate", path: `${cert.path ?? "cert"}/login`, body: { name: cert.vaultRole } };
  const user = auth.userPass ?? auth.ldap;
  if (!user) return undefined;
  const body = { password: await read(user.secretRef) };
  return { method: `user "${user.username}"`, path: `${user.path}/login/${user.username}`, body };
}
