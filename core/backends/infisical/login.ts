import type { Rest } from "../../net/rest.js";
import { refusedLogin } from "../../net/sdk.js";
import type { Credential } from "../../schema/references.js";
import type { StoreContext } from "../backend.js";
import { podToken } from "../pod.js";
import type { InfisicalConfig } from "./schema.js";

export async function logIn(
  { auth, secretsScope }: InfisicalConfig,
  api: Rest,
  context: StoreContext,
): Promise<string> {
  const post = async (method: string, credentials: Record<string, Credential>, more = {}): Promise<string> => {
    const fields = await Promise.all(
      Object.entries(credentials).map(async ([name, from]) => [name, await context.credential(from)]),
    );
    const json = {
      ...Object.fromEntries(fields),
      ...more,
      organizationSlug: secretsScope.organizationSlug || undefined,
    };
    const answer = await api
      .json<{ accessToken: string }>({ path: `/v1/auth/${method}-auth/login`, json }, ({ accessToken }) => accessToken)
      .catch(refusedLogin(`with ${method} auth`, "Check the credential, and that the identity has that way to log in"));
    return answer.accessToken;
  };
  const {
    universalAuthCredentials: universal,
    jwtAuthCredentials: jwt,
    ldapAuthCredentials: ldap,
    kubernetesAuthCredentials: pod,
  } = auth;
  if (universal) return post("universal", universal);
  if (jwt) return post("jwt", jwt);
  if (ldap)
    return post("ldap", { identityId: ldap.identityId, username: ldap.ldapUsername, password: ldap.ldapPassword });
  if (pod) return post("kubernetes", { identityId: pod.identityId }, { jwt: await podToken("Use another login") });
  return (await context.credential(auth.tokenAuthCredentials?.accessToken as Credential)).trim();
}
