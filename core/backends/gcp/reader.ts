import { text } from "node:stream/consumers";
import { v1 } from "@google-cloud/secret-manager";
import { type gaxios, OAuth2Client } from "google-auth-library";
import { type Bytes, fromBuffer, fromText } from "../../content/go/bytes.js";
import { parseJson, toJson } from "../../content/go/json.js";
import { Dict } from "../../content/go/values.js";
import { convertKeys } from "../../content/keys.js";
import { agentFor } from "../../net/agent.js";
import { allPages, callSdk, deniedOn403, type Failure, Login, missingOn, Refusal } from "../../net/sdk.js";
import { Fault, invalid, quote, unlessDenied } from "../../schema/errors.js";
import type { Find, RemoteRef } from "../../schema/external-secret.js";
import type { Reader, StoreContext } from "../backend.js";
import { dictOfText, literalThenPath, nameFilter, noProperty, readAll, readerOfValues } from "../values.js";
import { failureOf, logIn } from "./login.js";
import { type Client, ONCE, openSecret, type Use } from "./push.js";
import type { GcpConfig } from "./schema.js";

/** A project allows 600 a minute. Others may use them too, so the retries last for a minute. */
const SMALL_QUOTA = { requestsPerMinute: 550, maxRetries: 12 };

type Metadata = Partial<Record<"labels" | "annotations", Record<string, string> | null>>;

/** Carries what the answer said past the SDK, which would drop its headers. */
class Answered extends Error {
  constructor(readonly failure: Failure) {
    super();
  }
}

class Bearer extends OAuth2Client {
  timeoutMs = 0;

  override async request<T>(options: gaxios.GaxiosOptions): Promise<gaxios.GaxiosResponse<T>> {
    const response = await super.request<T>({
      ...options,
      validateStatus: () => true,
      retry: false,
      timeout: this.timeoutMs,
    });
    if (response.ok) return response;
    const body = await text(response.data as NodeJS.ReadableStream);
    throw new Answered({ ...failureOf({ response }), code: /"status":\s*"(\w+)"/.exec(body)?.[1] });
  }
}

function inMetadata(secret: Metadata, ref: RemoteRef): Bytes {
  const parts = (["annotations", "labels"] as const).map(
    (part) => [part, Object.keys(secret[part] ?? {}).length > 0 ? dictOfText(secret[part] ?? {}) : null] as const,
  );
  const [, part = "", key] = /^(annotations|labels)(?:\.([\s\S]+))?$/.exec(ref.property ?? "") ?? [];
  if (!ref.property) return toJson(new Dict(parts));
  const entries = new Map<string, Dict | null>(parts).get(part);
  if (entries === undefined)
    throw invalid("a property of the metadata is not known", 'Start it with "labels" or "annotations"');
  return key === undefined ? toJson(entries) : ((entries?.get(fromText(key)) as Bytes | undefined) ?? noProperty(ref));
}

function inJson(json: Bytes, ref: RemoteRef): Bytes {
  if (parseJson(json, { keepDigits: true }) !== undefined) return literalThenPath(json, ref);
  throw invalid(
    `${quote(ref.key)} is not JSON, so it has no property`,
    "Correct it in the secret manager, or remove property",
  );
}

export async function gcpReader(config: GcpConfig, context: StoreContext): Promise<Reader> {
  const { projectID, location, endpoints } = config;
  const address = new URL(
    endpoints?.secretManager ?? `https://secretmanager.${location ? `${location}.rep.` : ""}googleapis.com`,
  );
  const parent = `projects/${projectID}${location ? `/locations/${location}` : ""}`;
  const server = `Secret Manager at ${address.origin}`;
  const gates = {
    access: context.gate(server),
    metadata: context.gate(`${server} (metadata)`, SMALL_QUOTA),
    write: context.gate(`${server} (writes)`, SMALL_QUOTA),
  };
  const login = new Login(async () => {
    const authClient = Object.assign(new Bearer({ transporterOptions: { agent: agentFor(address) } }), {
      timeoutMs: gates.access.pace.timeoutMs * 2,
    });
    authClient.setCredentials({ access_token: (await logIn(config, context)).token });
    const where = {
      apiEndpoint: address.hostname,
      port: Number(address.port) || undefined,
      protocol: address.protocol.slice(0, -1),
    };
    return new v1.SecretManagerServiceClient({ fallback: true, authClient, projectId: projectID, ...where });
  });
  await login.current();

  const call = <T>(what: string, use: Use, send: (client: Client) => Promise<T>): Promise<T> =>
    login
      .use((client) =>
        callSdk(
          gates[use],
          (error) => (error as Answered).failure ?? {},
          () => send(client),
        ),
      )
      .catch(
        deniedOn403(
          what,
          `Give the login roles/secretmanager.${use === "write" ? "admin" : "secretAccessor"} on it, and check the project (${projectID})`,
          use === "write" ? "writing" : undefined,
        ),
      );
  const orMissing = missingOn("NOT_FOUND");

  const value = ({ key, version }: RemoteRef): Promise<Bytes | undefined> => {
    const name = `${parent}/secrets/${key}/versions/${version || "latest"}`;
    return context.once(name, () =>
      call(key, "access", (client) => client.accessSecretVersion({ name }, ONCE)).then(
        ([{ payload }]) => fromBuffer(Buffer.from(payload?.data ?? "")),
        (error: unknown) => {
          if (!(error instanceof Refusal) || error.code !== "FAILED_PRECONDITION") return orMissing(error);
          const cause = `version ${quote(version || "latest")} of ${quote(key)} is disabled or destroyed`;
          throw new Fault({ kind: "missing", cause, fix: "Enable it, add a new version, or name another" });
        },
      ),
    );
  };
  const metadata = async (ref: RemoteRef): Promise<Bytes | undefined> => {
    const name = `${parent}/secrets/${ref.key}`;
    const secret = await context.once(name, () =>
      call(ref.key, "metadata", (client) => client.getSecret({ name }, ONCE)).catch(orMissing),
    );
    return secret && inMetadata(secret[0], ref);
  };

  /** Filtered here, so that a user's text never becomes part of the service's filter language. */
  const names = async (query: Find): Promise<string[]> => {
    const matches = nameFilter(query);
    const listed = await context.once("list", () =>
      allPages(async (pageToken) => {
        const [secrets, , page] = await call("find", "metadata", (client) =>
          client.listSecrets({ parent, pageToken, pageSize: 1000 }, ONCE),
        );
        return [secrets, page?.nextPageToken];
      }),
    );
    const tagged = listed.filter(({ labels }) =>
      Object.entries(query.name ? {} : (query.tags ?? {})).every(([key, wanted]) => labels?.[key] === wanted),
    );
    return tagged
      .map(({ name }) => name?.split("/").at(-1) ?? "")
      .filter((name) => matches(name) && name.startsWith(query.path ?? ""));
  };

  return {
    ...readerOfValues(
      (ref) => (ref.metadataPolicy === "Fetch" ? metadata(ref) : value(ref)),
      (json, ref) => (ref.metadataPolicy === "Fetch" ? json : inJson(json, ref)),
    ),
    open: (key, options) => openSecret((use, send) => call(key, use, send), parent, key, options.metadata),
    // The listing itself is not found where there is no such project or location.
    isEmpty: () =>
      context.once("is empty", () =>
        call("find", "metadata", (client) => client.listSecrets({ parent, pageSize: 1 }, ONCE))
          .then(([secrets, , page]) => secrets.length === 0 && !page?.nextPageToken)
          .catch((error: unknown) => (error instanceof Refusal && error.code === "NOT_FOUND") || unlessDenied(error)),
      ),
    find: async (query) =>
      convertKeys(await readAll(await names(query), (key) => value({ key })), query.conversionStrategy),
  };
}
