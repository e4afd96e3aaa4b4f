// IBM Cloud IAM and the v2 API of Secrets Manager, on one port.

import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { kube } from "../lab/clients.js";
import { type Seen, startServer } from "../lab/proxy.js";
import { accountOf, Books, bearerOf, json, keeping, urlOf } from "./stand-in.js";

export const API_KEY = "the-right-api-key";
export const INSTANCE = "11111111-2222-3333-4444-555555555555";
export const CLUSTER = "crn:v1:bluemix:public:containers-kubernetes:us-south:a/account:cluster::";
const ACCOUNT = "account";

const refuse = (status: number, code: string) => json(status, { errors: [{ code, message: code }], errorCode: code });

export async function startIbm() {
  const books = new Books();
  const secrets = [];
  const groups = [{ id: randomUUID(), name: "shop" }];
  const iam = { profiles: new Map(), policies: new Map() };
  /** The profile behind each token. An API key's tokens have none, and may read everything. */
  const holders = new Map();

  const add = (name: string, secret_type: string, fields: object, group = "default") => {
    const secret = {
      id: randomUUID(),
      name,
      secret_type,
      secret_group_id: groups.find((one) => one.name === group)?.id ?? group,
      ...fields,
    };
    secrets.push({
      crn: "crn",
      created_by: "me",
      created_at: "2026-01-01T00:00:00Z",
      updated_at: "2026-01-01T00:00:00Z",
      versions_total: 1,
      ...secret,
    });
    return secrets.at(-1);
  };
  const trust = (name: string, account: string) => {
    const [namespace, serviceAccount] = account.split("/");
    const conditions = Object.entries({ namespace, name: serviceAccount, crn: CLUSTER }).map(([claim, value]) => ({
      claim,
      operator: "EQUALS",
      value: JSON.stringify(value),
    }));
    iam.profiles.set(name, { id: name, name, readsAll: true, rules: [{ conditions }] });
  };

  async function logIn(form: URLSearchParams) {
    let profile: { rules: { conditions: { claim: string; operator: string; value: string }[] }[] } | undefined;
    if (form.get("grant_type") === "urn:ibm:params:oauth:grant-type:cr-token") {
      const [namespace, name] = (await accountOf(form.get("cr_token"), "iam"))?.split("/") ?? [];
      const claims = { namespace, name, crn: CLUSTER };
      profile = [...iam.profiles.values()].find((one) => one.name === form.get("profile_name"));
      const holds = ({ claim, operator, value }) => operator === "EQUALS" && value === JSON.stringify(claims[claim]);
      if (!profile?.rules.some(({ conditions }) => conditions.every(holds))) return refuse(400, "BXNIM0507E");
    } else if (form.get("grant_type") !== "urn:ibm:params:oauth:grant-type:apikey" || form.get("apikey") !== API_KEY)
      return refuse(400, "BXNIM0415E");
    const iat = Math.floor(Date.now() / 1000);
    const parts = [{ alg: "RS256" }, { iat, exp: iat + 3600, account: { bss: ACCOUNT } }, randomUUID()];
    const access_token = books.issue(
      parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join("."),
    );
    holders.set(access_token, profile);
    return json(200, { access_token, token_type: "Bearer", expires_in: 3600, expiration: iat + 3600 });
  }

  function mayRead(profile, { name, secret_group_id }) {
    const grants = ({ subjects, resources, roles }) => {
      const scope = Object.fromEntries(resources[0].attributes.map((one) => [one.name, one.value]));
      const isHere = scope.serviceInstance === INSTANCE && (scope.resource ?? secret_group_id) === secret_group_id;
      return (
        subjects[0].attributes[0].value === profile.iam_id && roles[0].role_id.endsWith(":SecretsReader") && isHere
      );
    };
    return !books.denied.has(name) && (!profile || profile.readsAll || [...iam.policies.values()].some(grants));
  }

  const metadataOf = ({ payload, api_key, password, data, credentials, private_key, ...metadata }) => metadata;

  function read(request: Seen, parts: string[]) {
    const query = urlOf(request).searchParams;
    if (parts.join() === "secret_groups") return json(200, { secret_groups: groups });
    if (parts.join() === "secrets") {
      const all = secrets.filter(
        (one) => one.secret_group_id === query.get("groups") && one.secret_type === query.get("secret_types"),
      );
      const [offset, limit] = ["offset", "limit"].map((name) => Number(query.get(name)));
      return limit > 1000
        ? refuse(400, "bad_request")
        : json(200, { total_count: all.length, secrets: all.slice(offset, offset + limit).map(metadataOf) });
    }
    const groupId = groups.find(({ name }) => name === parts[1])?.id ?? parts[1];
    const isNamed = (one) => one.secret_group_id === groupId && one.secret_type === parts[3] && one.name === parts[5];
    const secret = secrets.find((one) => (parts[0] === "secrets" ? one.id === parts[1] : isNamed(one)));
    if (!secret) return refuse(404, "not_found");
    if (!mayRead(holders.get(bearerOf(request)), secret)) return refuse(403, "forbidden");
    if (parts[2] === "metadata") return json(200, metadataOf(secret));
    books.reads++;
    if (secret.reuse_api_key === false) Object.assign(secret, { api_key: randomUUID(), api_key_id: randomUUID() });
    return json(200, secret);
  }

  /** Only for the type kv, whose name is unique in its group. A version has no precondition. */
  function write({ body, headers }: Seen, [collection, id, versions]: string[]) {
    const { secret_type, name, secret_group_id = "default", data, ...unknown } = JSON.parse(body);
    const isSound = headers["content-type"] === "application/json" && data && Object.keys(unknown).length === 0;
    if (collection !== "secrets" || !isSound) return refuse(400, "bad_request");
    const found = secrets.find((one) =>
      id ? one.id === id : one.name === name && one.secret_group_id === secret_group_id,
    );
    if (
      id ? versions !== "versions" || !found : ![...groups, { id: "default" }].some((one) => one.id === secret_group_id)
    )
      return refuse(404, "not_found");
    if (!id && (found || secret_type !== "kv")) return found ? refuse(409, "conflict") : refuse(400, "bad_request");
    books.writes++;
    return json(201, metadataOf(found ? Object.assign(found, { data }) : add(name, "kv", { data }, secret_group_id)));
  }

  function manage(request: Seen, [kind, id, sub, subId]: string[]) {
    const { method, headers } = request;
    const [query, body] = [urlOf(request).searchParams, request.body && JSON.parse(request.body)];
    const all = iam[kind];
    if (holders.get(bearerOf(request)) || !all) return refuse(403, "forbidden");
    if (!id && method === "GET") {
      const isAsked = (one) =>
        kind === "profiles"
          ? one.name === query.get("name")
          : one.subjects[0].attributes[0].value === query.get("iam_id");
      return query.get("account_id") === ACCOUNT
        ? json(200, { [kind]: [...all.values()].filter(isAsked) })
        : refuse(400, "bad_request");
    }
    if (!id) {
      const isTwin = (one) =>
        kind === "profiles"
          ? one.name === body.name
          : JSON.stringify([one.subjects, one.resources]) === JSON.stringify([body.subjects, body.resources]);
      if ([...all.values()].some(isTwin)) return refuse(409, "conflict");
      const made = { ...body, id: randomUUID(), iam_id: randomUUID(), entity_tag: "1", rules: [] };
      return all.set(made.id, made) && json(201, made);
    }
    const found = all.get(id);
    if (!found) return refuse(404, "not_found");
    if (sub && method === "POST") {
      if (body.type !== "Profile-CR" || !["IKS_SA", "ROKS_SA"].includes(body.cr_type))
        return refuse(400, "bad_request");
      return found.rules.push({ ...body, id: randomUUID() }) && json(201, found.rules.at(-1));
    }
    if (method === "GET") return json(200, sub ? { rules: found.rules } : found);
    if (method === "PUT")
      return headers["if-match"] === found.entity_tag
        ? json(200, Object.assign(found, body, { entity_tag: randomUUID() }))
        : refuse(409, "conflict");
    if (sub) found.rules = found.rules.filter((rule) => rule.id !== subId);
    else all.delete(id);
    return { status: 204, body: "" };
  }

  const server = await startServer((request) => {
    const parts = urlOf(request).pathname.split("/").slice(1).map(decodeURIComponent);
    if (request.path === "/identity/token") return logIn(new URLSearchParams(request.body));
    if (!books.tokens.get(bearerOf(request))) return refuse(401, "unauthorized");
    if (parts[1] === "v2" && request.method === "POST") return write(request, parts.slice(2));
    return parts[1] === "v2" ? read(request, parts.slice(2)) : manage(request, parts.slice(1));
  });
  const providerWith = (auth: object) => ({ ibm: { serviceUrl: server.url, iamEndpoint: server.url, auth } });
  const kept = keeping(books, (name) => ({ key: `default/arbitrary/${name}` }));
  return {
    ...kept,
    server,
    add,
    iam,
    groups,
    trust,
    put: (name: string, payload: string | Buffer) => add(name, "arbitrary", { payload }) && kept.refTo(name),
    provider: providerWith({ apiKey: API_KEY }),
    /** A login as the service account "eso" of the namespace, whose token is in a file as it is in ESO's pod. */
    async providerForController(namespace: string) {
      const [accounts, tokenLocation] = [
        `/api/v1/namespaces/${namespace}/serviceaccounts`,
        join(process.env.LAB_DIR, namespace),
      ];
      await kube("POST", accounts, { metadata: { name: "eso" } });
      writeFileSync(
        tokenLocation,
        (await kube("POST", `${accounts}/eso/token`, { spec: { audiences: ["iam"] } })).status.token,
      );
      trust("eso", `${namespace}/eso`);
      return {
        ibm: {
          serviceUrl: server.url,
          auth: { containerAuth: { profile: "eso", tokenLocation, iamEndpoint: server.url } },
        },
      };
    },
    wrongProvider: providerWith({ apiKey: "wrong" }),
    keyless: {
      provider: (serviceAccountRef) => providerWith({ trustedProfile: { name: "eso", serviceAccountRef } }),
      trust: (account) => trust("eso", account),
    },
    isRead: ({ path }: Seen) => path.startsWith("/api/v2"),
  };
}
