// AWS on one port. moto answers for STS, ECR, Secrets Manager and Parameter Store. This front adds what moto lacks:
// signatures, trust, denials, tokens that run out, limits, empty pages, lag, and ECR Public.
import { createHash, createHmac, randomInt, randomUUID } from "node:crypto";
import { type Answer, type Seen, startServer } from "../lab/proxy.js";
import { accountOf, Books, json, keeping } from "./stand-in.js";

export const KEYS = { accessKeyId: "AKIASTANDIN", secretAccessKey: "the-right-secret" };
export const ROLE = "arn:aws:iam::123456789012:role/reader";
const REGION = "eu-west-1";
const MOST_RESULTS = { ListSecrets: 100, BatchGetSecretValue: 20, GetParametersByPath: 10, DescribeParameters: 50 };
const WRITES = /^(CreateSecret|PutSecretValue|PutParameter)$/;

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const refuse = (__type: string, message = "") => json(400, { __type, message });
const xml = (status: number, body: string) => ({ status, headers: { "content-type": "text/xml" }, body });
const refuseInXml = (code: string) =>
  xml(403, `<ErrorResponse><Error><Code>${code}</Code><Message>no</Message></Error></ErrorResponse>`);

/** The access key that signed the request. */
function signerOf({ method, path, headers, body }: Seen, secrets: Map<string, string>) {
  const [, key, scope, names, signature] =
    /Credential=(\w+)\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(headers.authorization ?? "") ?? [];
  if (!key) return undefined;
  const canonical = [
    method,
    path,
    "",
    ...names.split(";").map((name) => `${name}:${headers[name]}`),
    "",
    names,
    sha256(body),
  ].join("\n");
  const steps = [...scope.split("/"), ["AWS4-HMAC-SHA256", headers["x-amz-date"], scope, sha256(canonical)].join("\n")];
  const expected = steps.reduce(
    (secret, step) => createHmac("sha256", secret).update(step).digest(),
    Buffer.from(`AWS4${secrets.get(key)}`),
  );
  return expected.toString("hex") === signature ? key : undefined;
}

export async function startAws(service: "SecretsManager" | "ParameterStore", port = 0) {
  const [books, account] = [new Books(), String(randomInt(1e11, 1e12))];
  const secrets = new Map([[KEYS.accessKeyId, KEYS.secretAccessKey]]);
  const isSecrets = service === "SecretsManager";

  async function moto(given: object, body: string): Promise<Answer & { body: string }> {
    const passed = Object.entries(given).filter(([name]) => /^(authorization|content-type|x-amz-target)$/.test(name));
    const headers = { ...Object.fromEntries(passed), "x-moto-account-id": account };
    const answer = await fetch(process.env.LAB_MOTO, { method: "POST", headers, body });
    const own = [...answer.headers].filter(([name]) => /^(content-type|x-amzn-)/.test(name));
    return { status: answer.status, headers: Object.fromEntries(own), body: await answer.text() };
  }
  const send = (operation: string, input: object) =>
    moto(
      {
        authorization: `AWS4-HMAC-SHA256 Credential=lab/20260101/${REGION}/${isSecrets ? "secretsmanager" : "ssm"}/aws4_request`,
        "content-type": "application/x-amz-json-1.1",
        "x-amz-target": `${isSecrets ? "secretsmanager" : "AmazonSSM"}.${operation}`,
      },
      JSON.stringify(input),
    );
  /** As someone else who uses the account. Undefined where that is refused. */
  const call = (operation: string, input: object) =>
    send(operation, input).then(({ status, body }) => (status === 200 ? JSON.parse(body || "{}") : undefined));
  const readOf = (name: string): [string, object] =>
    isSecrets ? ["GetSecretValue", { SecretId: name }] : ["GetParameter", { Name: name, WithDecryption: true }];

  async function sts(request: Seen) {
    const form = new URLSearchParams(request.body);
    const action = form.get("Action");
    const isAllowed =
      action === "AssumeRole"
        ? signerOf(request, secrets) && form.get("ExternalId") === "shop"
        : books.trusted.has(await accountOf(form.get("WebIdentityToken"), "sts.amazonaws.com"));
    const isGranted =
      action === "GetSessionToken"
        ? signerOf(request, secrets) === KEYS.accessKeyId
        : isAllowed && form.get("RoleArn") === ROLE && form.get("RoleSessionName");
    if (!isGranted) return refuseInXml("AccessDenied");
    const answer = await moto(request.headers, request.body);
    const field = (name: string) => new RegExp(`<${name}>(.*?)<`).exec(answer.body)[1];
    secrets.set(field("AccessKeyId"), field("SecretAccessKey"));
    books.issue(field("SessionToken"));
    return answer;
  }

  /** Pages of ten, with an empty one after the first, which AWS is free to give. */
  async function page({ headers }: Seen, most: number, { NextToken, MaxResults = 10, ...input }) {
    if (MaxResults > most) return refuse("ValidationException");
    if (NextToken?.startsWith("gap")) return json(200, { NextToken: NextToken.slice(3) });
    const answer = await moto(headers, JSON.stringify({ ...input, NextToken, MaxResults: Math.min(MaxResults, 10) }));
    const found = JSON.parse(answer.body);
    if (found.NextToken && !NextToken) found.NextToken = `gap${found.NextToken}`;
    const denied = found.SecretValues?.filter(({ Name }) => books.denied.has(Name)) ?? [];
    found.SecretValues &&= found.SecretValues.filter((one) => !denied.includes(one));
    if (denied.length > 0)
      found.Errors = denied.map(({ ARN }) => ({ SecretId: ARN, ErrorCode: "AccessDeniedException" }));
    return { ...answer, body: JSON.stringify(found) };
  }

  const operationOf = ({ headers }: Seen) => String(headers["x-amz-target"] ?? "").split(".")[1];
  async function answer(request: Seen) {
    const [operation, { headers, body }] = [operationOf(request), request];
    if (!operation) return sts(request);
    const key = signerOf(request, secrets);
    if (!key) return refuse("InvalidSignatureException");
    if (key !== KEYS.accessKeyId && !books.tokens.get(String(headers["x-amz-security-token"])))
      return refuse("ExpiredTokenException");
    const input = JSON.parse(body);
    const name = input.SecretId ?? input.Name;
    if ([name, operation, ...(input.Names ?? [])].some((one) => books.denied.has(one)))
      return refuse("AccessDeniedException");
    books.reads++;
    if (operation === "GetAuthorizationToken") books.logins++;
    if (headers.authorization.includes("/ecr-public/")) {
      const expiresAt = Math.floor(Date.now() / 1000) + 43_200;
      return json(200, { authorizationData: { authorizationToken: btoa("AWS:public"), expiresAt } });
    }
    if (operation in MOST_RESULTS) return page(request, MOST_RESULTS[operation], input);
    if (input.Value?.length > (input.Tier === "Advanced" ? 8192 : 4096)) return refuse("ValidationException");
    if (WRITES.test(operation)) {
      books.writes++;
      if (books.lagMs > 0) books.lag(name, await send(...readOf(name)));
    }
    const current = await moto(headers, body);
    return operation === readOf(name)[0] ? books.shown(name, current) : current;
  }

  const server = await startServer(answer, { port });
  for (const name of ["STS", "ECR", "ECR_PUBLIC", service === "SecretsManager" ? "SECRETSMANAGER" : "SSM"])
    process.env[`AWS_${name}_ENDPOINT`] = server.url;

  const providerWith = (more: object) => ({ aws: { service, region: REGION, ...more } });
  return {
    ...keeping(books),
    server,
    call,
    registry: `${account}.dkr.ecr.${REGION}.amazonaws.com`,
    async put(Name: string, value: string | Buffer, tags = {}) {
      const Tags =
        Object.keys(tags).length > 0 ? Object.entries(tags).map(([Key, Value]) => ({ Key, Value })) : undefined;
      const version = {
        ...(typeof value === "string" ? { SecretString: value } : { SecretBinary: value.toString("base64") }),
        ClientRequestToken: randomUUID(),
      };
      const parameter = { Name, Value: value, Type: "String" };
      const done = isSecrets
        ? ((await call("CreateSecret", { Name, Tags, ...version })) ??
          (await call("PutSecretValue", { SecretId: Name, ...version })))
        : ((await call("PutParameter", { ...parameter, Tags })) ??
          (await call("PutParameter", { ...parameter, Overwrite: true })));
      if (!done) throw new Error(`moto did not take ${Name}.`);
      return { key: Name };
    },
    /** The value in its form, and the tags. */
    async held(name: string) {
      const { SecretString, SecretBinary, Parameter } = (await call(...readOf(name))) ?? {};
      const { Tags, TagList } =
        (await (isSecrets
          ? call("DescribeSecret", { SecretId: name })
          : call("ListTagsForResource", { ResourceType: "Parameter", ResourceId: name }))) ?? {};
      const tags = Object.fromEntries((Tags ?? TagList ?? []).map(({ Key, Value }) => [Key, Value]));
      return {
        text: SecretString ?? Parameter?.Value,
        binary: SecretBinary && atob(SecretBinary),
        type: Parameter?.Type,
        tags,
      };
    },
    providerWith,
    provider: providerWith({ auth: { keys: KEYS }, role: ROLE, externalID: "shop" }),
    wrongProvider: providerWith({ auth: { keys: { ...KEYS, secretAccessKey: "wrong" } } }),
    keyless: {
      provider: (serviceAccountRef) => providerWith({ auth: { jwt: { serviceAccountRef } } }),
      annotations: { "eks.amazonaws.com/role-arn": ROLE },
      trust: (account) => books.trusted.add(account),
    },
    isRead: (request: Seen) => Boolean(operationOf(request)),
    isLaterPage: ({ body }: Seen) => body.includes("NextToken"),
    holdsBinary: isSecrets,
  };
}
