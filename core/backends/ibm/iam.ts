import { ContainerTokenManager, IamTokenManager } from "ibm-cloud-sdk-core";
import { agentFor } from "../../net/agent.js";
import type { Gate } from "../../net/gate.js";
import { callSdk, type Failure, refusedLogin } from "../../net/sdk.js";

interface IbmError {
  status?: number;
  statusText?: string;
  headers?: Record<string, string | undefined>;
  result?: { errorCode?: string; errors?: { code?: string }[] };
}

function failureOf(error: unknown): Failure {
  const { status, statusText, headers, result } = error as IbmError;
  return {
    status,
    code: result?.errorCode ?? result?.errors?.[0]?.code,
    retryAfter: headers?.["retry-after"],
    cause: { code: statusText },
  };
}

/** The SDK's options for reaching a server. Left to itself, it would choose a proxy by npm's rules. */
export function connectionTo(url: string): object {
  const agent = agentFor(url);
  return { httpAgent: agent, httpsAgent: agent, proxy: false };
}

export const callIbm = <T>(gate: Gate, call: (signal: AbortSignal) => Promise<T>): Promise<T> =>
  callSdk(gate, failureOf, call);

/** The SDK reads the token from a file, and ours may come from the cluster. */
class GivenTokenManager extends ContainerTokenManager {
  token = "";

  protected override getCrToken(): string {
    return this.token;
  }
}

export function tokenForApiKey(gate: Gate, url: string, apikey: string): Promise<string> {
  const options = { apikey: apikey.trim(), url, timeout: gate.pace.timeoutMs, ...connectionTo(url) };
  return callIbm(gate, () => new IamTokenManager(options).getToken()).catch(
    refusedLogin("with the API key", "Give a key that is valid"),
  );
}

/** `whose` says whose token it is. */
export function tokenForProfile(
  gate: Gate,
  url: string,
  profile: string,
  token: string,
  whose: string,
): Promise<string> {
  const options = { iamProfileName: profile, url, timeout: gate.pace.timeoutMs, ...connectionTo(url) };
  return callIbm(gate, () => Object.assign(new GivenTokenManager(options), { token }).getToken()).catch(
    refusedLogin(
      `to trusted profile "${profile}" as ${whose}`,
      "Check that a claim rule of the profile names this cluster, namespace and service account",
    ),
  );
}
