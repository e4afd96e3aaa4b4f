import type { Document } from "yaml";
import { type Bytes, fromBuffer, fromText, toText } from "../../content/go/bytes.js";
import { parseJson, toSecretValue } from "../../content/go/json.js";
import { Dict, List, type Value } from "../../content/go/values.js";
import { yamlLibrary } from "../../content/go/yaml-read.js";
import { Raced } from "../../kube/refusals.js";
import type { Reply } from "../../net/http.js";
import { gathering } from "../../net/pool.js";
import { Rest, type RestRequest, segment, unsound } from "../../net/rest.js";
import { deniedOn403, Login, Refusal, refusedLogin } from "../../net/sdk.js";
import { Fault, invalid, quote } from "../../schema/errors.js";
import type { Credential } from "../../schema/references.js";
import type { Reader, RemoteKey, StoreContext } from "../backend.js";
import { absent } from "../values.js";
import type { EscConfig } from "./schema.js";

const GATHER_MS = 100;
const SERVER = "Pulumi ESC";
const STEP = /(?:^|\.)([^.[\]]+)|\[(\d+)\]|\["((?:[^"\\]|\\")*)"\]/gy;

/** Pulumi's property paths: `a.b[0]["c.d"]`. */
function stepsOf(key: string): (string | number)[] {
  const steps = [...key.matchAll(STEP)];
  if (!key || steps.map(([all]) => all).join("") !== key)
    throw invalid(`${quote(key)} is not a property path`, 'Write it as a.b[0]["c.d"]');
  return steps.map(([, name, index, quoted = ""]) => name ?? (index ? Number(index) : quoted.replaceAll('\\"', '"')));
}

/** ESC wraps each value, at every level, with its origin. */
function unwrapped(node: Value | undefined, key: string): Value | undefined {
  if (!(node instanceof Dict)) return undefined;
  if (node.get("unknown") !== true) return node.get("value") ?? null;
  throw new Fault({
    kind: "unavailable",
    cause: `ESC could not work out ${quote(key)}`,
    fix: "Open the environment to see why",
  });
}

const valueAt = (properties: Dict, key: string): Value | undefined =>
  stepsOf(key).reduce<Value | undefined>((value, step) => {
    if (typeof step === "number") return unwrapped(value instanceof List ? value.items[step] : undefined, key);
    return unwrapped(value instanceof Dict ? value.get(fromText(step)) : undefined, key);
  }, properties);

interface Edit {
  key: string;
  steps: (string | number)[];
  /** What the definition had there when the key was opened. */
  was: string;
  /** Undefined removes the key. */
  text?: string;
  refusal?: Fault;
}

const textAt = (definition: Document, steps: Edit["steps"]): string => JSON.stringify(definition.getIn(steps) ?? null);

function applyEdit(definition: Document, { key, steps, was, text }: Edit): Fault | undefined {
  if (textAt(definition, steps) !== was) return new Raced(quote(key));
  try {
    const quoted = Object.assign(new (yamlLibrary().Scalar)(text), { type: "QUOTE_DOUBLE" });
    if (text === undefined) definition.deleteIn(steps);
    else definition.setIn(steps, definition.createNode({ "fn::secret": quoted }));
    return undefined;
  } catch {
    return invalid(`the definition has no object in which ${quote(key)} could stand`, "Push to another key");
  }
}

async function logIn(
  { auth, accessToken = auth?.accessToken }: EscConfig,
  address: string,
  context: StoreContext,
): Promise<string> {
  if (!auth?.oidcConfig) return (await context.credential(accessToken?.secretRef as Credential)).trim();
  const { organization, serviceAccountRef: account, expirationSeconds = 600 } = auth.oidcConfig;
  const origin = address.replace(/\/api\/esc$/, "");
  const json = {
    audience: `urn:pulumi:org:${organization}`,
    grant_type: "urn:ietf:params:oauth:grant-type:token-exchange",
    subject_token_type: "urn:ietf:params:oauth:token-type:id_token",
    requested_token_type: "urn:pulumi:token-type:access_token:organization",
    subject_token: await context.serviceAccountToken(
      account,
      account.audiences?.length ? [] : [origin],
      expirationSeconds,
    ),
    expiration: expirationSeconds,
  };
  const answer = await new Rest(context.gate(SERVER), origin)
    .json<{ access_token: string }>({ path: "/api/oauth/token", json }, ({ access_token }) => access_token)
    .catch(refusedLogin(`as service account "${account.name}"`, "Check the organisation's OIDC issuer and its policy"));
  return answer.access_token;
}

export async function escReader(config: EscConfig, context: StoreContext): Promise<Reader> {
  const address = (config.apiUrl || "https://api.pulumi.com/api/esc").replace(/\/$/, "");
  const api = new Rest(context.gate(SERVER), address);
  const login = new Login(() => logIn(config, address, context));
  await login.current();
  const names = [config.organization, config.project, config.environment];
  const [path, name] = [`/environments/${names.map(segment).join("/")}`, names.join("/")];
  const send = (call: RestRequest, verb?: string): Promise<Reply> =>
    login
      .use((token) => api.send({ ...call, headers: { ...call.headers, authorization: `token ${token}` } }))
      .catch(deniedOn403(name, "Give the token that right on the environment", verb));

  const openAfresh = async (): Promise<Dict> => {
    const session = api.parse<{ id: string }>(await send({ method: "POST", path: `${path}/open` }), ({ id }) => id);
    const answer = parseJson(fromBuffer((await send({ path: `${path}/open/${segment(session.id)}` })).body));
    const properties = answer instanceof Dict ? (answer.get("properties") ?? new Dict()) : undefined;
    return properties instanceof Dict ? properties : unsound(SERVER);
  };
  const at = async (key: string): Promise<Value> => {
    const value = valueAt(await context.once("opened", openAfresh), key);
    return value === undefined ? absent(key, `the environment ${quote(name)}`) : value;
  };

  const readDefinition = async (): Promise<{ definition: Document; etag: string }> => {
    const { body, headers } = await send({ path, headers: { accept: "application/x-yaml" } });
    const definition = yamlLibrary().parseDocument(body.toString());
    return headers.etag && definition.errors.length === 0 ? { definition, etag: headers.etag } : unsound(SERVER);
  };

  /** The ETag covers the whole environment, so the edits of all its keys go in one write. Imports and comments stay. */
  const save = gathering(async (edits: Edit[]) => {
    const { definition, etag } = await readDefinition();
    if (definition.get("values") == null) definition.delete("values");
    for (const edit of edits) edit.refusal = applyEdit(definition, edit);
    if (edits.every(({ refusal }) => refusal)) return;
    const headers = { "content-type": "application/x-yaml", etag, "if-match": etag };
    await send({ method: "PATCH", path, headers, text: definition.toString({ lineWidth: 0 }) }, "writing").catch(
      (error: unknown) => {
        throw error instanceof Refusal && [409, 412].includes(error.status) ? new Raced(quote(name)) : error;
      },
    );
  });

  /** Keys that are opened together share one look, as opening an environment runs its providers. */
  const look = gathering(async (takers: ((definition: Document, opened: Dict) => void)[]) => {
    const [{ definition }, opened] = [await readDefinition(), await openAfresh()];
    for (const take of takers) take(definition, opened);
  });

  const open = async (key: string): Promise<RemoteKey> => {
    const steps = ["values", ...stepsOf(key)];
    let [was, opened] = ["", new Dict()];
    await look((definition, all) => {
      [was, opened] = [textAt(definition, steps), all];
    }, GATHER_MS);
    const value = valueAt(opened, key);
    const change = async (text?: string): Promise<void> => {
      const edit: Edit = { key, steps, was, text };
      await save(edit, GATHER_MS);
      if (edit.refusal) throw edit.refusal;
    };
    return {
      value: value === undefined ? undefined : toSecretValue(value),
      write: (next) => change(toText(next as Bytes)),
      remove: () => change(),
    };
  };

  return {
    read: async ({ key }) => toSecretValue(await at(key)),
    async extract({ key }) {
      const value = await at(key);
      const fields = value instanceof Dict ? [...value] : [];
      return new Map(fields.map(([field, node]) => [field, toSecretValue(unwrapped(node, key) ?? null)]));
    },
    open,
  };
}
