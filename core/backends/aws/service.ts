// Logging in to AWS, and calling one of its services.
import type { STSClientConfig } from "@aws-sdk/client-sts";
import type { Bytes } from "../../content/go/bytes.js";
import { toJson } from "../../content/go/json.js";
import { agentFor } from "../../net/agent.js";
import type { Gate } from "../../net/gate.js";
import { callSdk, denied, type Failure, Login, Refusal, refusedLogin } from "../../net/sdk.js";
import { Fault, invalid } from "../../schema/errors.js";
import type { StoreContext } from "../backend.js";
import { dictOfText } from "../values.js";
import { type AwsConfig, THROTTLING } from "./schema.js";

interface Keys {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

interface AwsError {
  name?: string;
  message?: string;
  $metadata?: { httpStatusCode?: number };
  $response?: { statusCode?: number; headers?: Record<string, string | undefined> };
}

export type Settings = Pick<STSClientConfig, "region" | "maxAttempts" | "requestHandler"> & {
  endpoint?: string;
  credentials?: Keys;
};

export const DELETED = "MarkedForDeletion";
const WRITES_PER_SECOND = { secretsmanager: 40, ssm: 3 };
const SESSION_NAME = "pulumi-external-secrets";

export function failureOf(error: unknown): Failure {
  const { name = "", message = "", $metadata, $response } = error as AwsError;
  if (name === "CredentialsProviderError") {
    throw new Fault({
      kind: "denied",
      cause: "the AWS SDK's default chain found no credentials",
      fix: "Set the store's auth, or log in to AWS",
    });
  }
  const status = THROTTLING.test(name) ? 429 : ($metadata?.httpStatusCode ?? $response?.statusCode);
  return {
    status,
    // AWS has no code of its own for this.
    code: /marked (for deletion|deleted)/.test(message) ? DELETED : name,
    retryAfter: $response?.headers?.["retry-after"],
  };
}

/** ESO's variable comes first; without it the SDK's own, such as AWS_ENDPOINT_URL, apply. */
export function settingsOf({ region }: AwsConfig, service: string, variable: string, credentials?: Keys): Settings {
  const endpoint = process.env[variable] || undefined;
  const address = endpoint ?? process.env.AWS_ENDPOINT_URL ?? `https://${service}.${region}.amazonaws.com`;
  const requestHandler = address.startsWith("https:") ? { httpsAgent: agentFor(address) } : undefined;
  return { region, endpoint, credentials, requestHandler, maxAttempts: 1 };
}

export async function keysOf(config: AwsConfig, context: StoreContext): Promise<Keys> {
  const { secretRef, jwt } = config.auth ?? {};
  const gate = context.gate(`AWS STS in ${config.region}`);
  const sts = async (credentials?: Keys) => {
    const { STS } = await import("@aws-sdk/client-sts");
    return new STS(settingsOf(config, "sts", "AWS_STS_ENDPOINT", credentials));
  };
  const granted = ({
    Credentials,
  }: {
    Credentials?: { AccessKeyId?: string; SecretAccessKey?: string; SessionToken?: string };
  }): Keys => ({
    accessKeyId: Credentials?.AccessKeyId ?? "",
    secretAccessKey: Credentials?.SecretAccessKey ?? "",
    sessionToken: Credentials?.SessionToken,
  });

  let keys: Keys;
  if (secretRef) {
    const all = [secretRef.accessKeyIDSecretRef, secretRef.secretAccessKeySecretRef, secretRef.sessionTokenSecretRef];
    const [accessKeyId = "", secretAccessKey = "", sessionToken] = await Promise.all(
      all.map(async (one) => one && (await context.credential(one)).trim()),
    );
    keys = { accessKeyId, secretAccessKey, sessionToken };
  } else if (jwt) {
    const { name } = jwt.serviceAccountRef;
    const { "eks.amazonaws.com/role-arn": RoleArn, "eks.amazonaws.com/audience": audience } =
      await context.serviceAccountAnnotations(jwt.serviceAccountRef);
    if (!RoleArn)
      throw invalid(`service account "${name}" names no role`, "Annotate it with eks.amazonaws.com/role-arn");
    const [client, WebIdentityToken] = [
      await sts(),
      await context.serviceAccountToken(jwt.serviceAccountRef, [audience || "sts.amazonaws.com"]),
    ];
    keys = await callSdk(gate, failureOf, (abortSignal) =>
      client.assumeRoleWithWebIdentity({ RoleArn, WebIdentityToken, RoleSessionName: SESSION_NAME }, { abortSignal }),
    ).then(granted, refusedLogin(`to ${RoleArn} as service account "${name}"`, "Check the role's trust policy"));
  } else {
    const client = await sts();
    keys = await callSdk(gate, failureOf, () => client.config.credentials()).catch(
      refusedLogin("of the AWS SDK's default chain", "Check the role's trust policy"),
    );
  }

  for (const RoleArn of [...(config.additionalRoles ?? []), ...(config.role ? [config.role] : [])]) {
    const Tags = config.sessionTags?.map(({ key, value }) => ({ Key: key, Value: value }));
    const own = RoleArn === config.role && {
      ExternalId: config.externalID,
      Tags,
      TransitiveTagKeys: Tags && config.transitiveTagKeys,
    };
    const client = await sts(keys);
    keys = await callSdk(gate, failureOf, (abortSignal) =>
      client.assumeRole({ RoleArn, RoleSessionName: SESSION_NAME, ...own }, { abortSignal }),
    ).then(granted, refusedLogin(`to ${RoleArn}`, "Check the role's trust policy, and the external id"));
  }
  return keys;
}

/** AWS looks only in the region that it is asked in, and calls a secret of another one missing. */
export function checkRegion(name: string, { region }: AwsConfig): void {
  const other = /^arn:[\w-]+:\w+:([\w-]+):/.exec(name)?.[1] ?? region;
  if (other !== region)
    throw invalid(`the key is in region ${other}, and the store reads ${region}`, "Use a store for that region");
}

export class Service<Client> {
  readonly login: Login<Client>;
  private readonly gates: Record<"reading" | "writing", Gate>;

  constructor(
    config: AwsConfig,
    context: StoreContext,
    service: "secretsmanager" | "ssm",
    make: (settings: Settings) => Client,
  ) {
    const variable = `AWS_${service.toUpperCase()}_ENDPOINT`;
    const server = `AWS ${config.service} in ${config.region}`;
    this.gates = {
      reading: context.gate(server),
      writing: context.gate(server, { requestsPerSecond: WRITES_PER_SECOND[service] }),
    };
    this.login = new Login(
      async () => make(settingsOf(config, service, variable, await keysOf(config, context))),
      ({ code }) => code.startsWith("ExpiredToken"),
    );
  }

  /** `what` is how messages name what is read. */
  call<T>(
    what: string,
    send: (client: Client, options: { abortSignal: AbortSignal }) => Promise<T>,
    verb: "reading" | "writing" = "reading",
  ): Promise<T> {
    return this.login
      .use((client) => callSdk(this.gates[verb], failureOf, (abortSignal) => send(client, { abortSignal })))
      .catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        if (/UnrecognizedClient|Signature/.test(error.code))
          refusedLogin("with these keys", "Give keys that are valid")(error);
        throw /AccessDenied|Decryption|InvalidKeyId/.test(error.code)
          ? denied(error, what, "Allow it, and its KMS key, in the login's policy", verb)
          : error;
      });
  }
}

export const tagsAsJson = (tags: { Key?: string; Value?: string }[] = []): Bytes =>
  toJson(dictOfText(Object.fromEntries(tags.map(({ Key = "", Value }) => [Key, Value]))));
