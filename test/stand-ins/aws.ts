// AWS STS, Secrets Manager and Parameter Store, on one port. Every request's signature is checked.
import { createHash, createHmac, randomUUID } from "node:crypto";
import { type Seen, startServer } from "../lab/proxy.js";
import { accountOf, Books, json, keeping, pageOf } from "./stand-in.js";

export const KEYS = { accessKeyId: "AKIASTANDIN", secretAccessKey: "the-right-secret" };
/** As a value, it stands for a secret that is scheduled for deletion. */
export const SCHEDULED = "scheduled for deletion";
export const REGISTRY = "123456789012.dkr.ecr.eu-west-1.amazonaws.com";
const NOT_FOUND = "ResourceNotFoundException";
export const ROLE = "arn:aws:iam::123456789012:role/reader";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const refuse = (__type: string, message = "") => json(400, { __type, message });
const xml = (status: number, body: string) => ({ status, headers: { "content-type": "text/xml" }, body });
const refuseInXml = (code: string) =>
  xml(403, `<ErrorResponse><Error><Code>${code}</Code><Message>no</Message></Error></ErrorResponse>`);

/** The access key that signed the request. Each key's secret is the same here. */
function signerOf({ method, path, headers, body }: Seen) {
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
    Buffer.from(`AWS4${KEYS.secretAccessKey}`),
  );
  return expected.toString("hex") === signature ? key : undefined;
}

export async function startAws(service: "SecretsManager" | "ParameterStore", port = 0) {
  const books = new Books();
  /** Other versions, under "name:stage", "name:id" or "name:number". */
  const versions = new Map<string, string>();
  const { tags } = books;
  const tag = (name: string, list = []) =>
    tags.set(name, { ...tags.get(name), ...Object.fromEntries(list.map(({ Key, Value }) => [Key, Value])) }) &&
    json(200, {});
  const existing = (name: string, missing: string, answer: () => ReturnType<typeof json>) =>
    books.values.has(name) ? answer() : refuse(missing);
  const putSecret = (name: string, { SecretString, SecretBinary, ClientRequestToken }) => {
    if (!ClientRequestToken || (SecretString === undefined) === (SecretBinary === undefined))
      return refuse("InvalidParameterException");
    books.write(name, SecretString ?? Buffer.from(SecretBinary, "base64"));
    return json(200, { Name: name, ARN: name });
  };
  const types = new Map<string, string>();
  const tagsOf = (name: string) => Object.entries(tags.get(name) ?? {}).map(([Key, Value]) => ({ Key, Value }));

  async function sts(request: Seen) {
    const form = new URLSearchParams(request.body);
    const action = form.get("Action");
    const isAllowed =
      action === "AssumeRole"
        ? signerOf(request) && form.get("ExternalId") === "shop"
        : books.trusted.has(await accountOf(form.get("WebIdentityToken"), "sts.amazonaws.com"));
    const isGranted =
      action === "GetSessionToken"
        ? signerOf(request) === KEYS.accessKeyId
        : isAllowed && form.get("RoleArn") === ROLE && form.get("RoleSessionName");
    if (!isGranted) return refuseInXml("AccessDenied");
    const fields = {
      AccessKeyId: "ASIASTANDIN",
      SecretAccessKey: KEYS.secretAccessKey,
      SessionToken: books.issue(),
      Expiration: new Date(Date.now() + 36e5).toISOString(),
    };
    const credentials = Object.entries(fields).map(([name, value]) => `<${name}>${value}</${name}>`);
    return xml(
      200,
      `<${action}Response><${action}Result><Credentials>${credentials.join("")}</Credentials></${action}Result></${action}Response>`,
    );
  }

  const entry = (Name: string, value = books.values.get(Name)) =>
    typeof value === "string"
      ? { Name, ARN: Name, SecretString: value }
      : { Name, ARN: Name, SecretBinary: value.toString("base64"), VersionId: randomUUID() };
  const lookUp = (name: string) => books.values.get(name) ?? versions.get(name);
  const parameter = (name: string) => ({
    Name: name.split(":")[0],
    Selector: /:.*/.exec(name)?.[0],
    Value: lookUp(name),
    Type: types.get(name) ?? "String",
  });
  const names = () => [...books.values.keys()].sort();
  const paged = (all: string[], { NextToken, MaxResults = 10 }, most: number, answer: (page: string[]) => object) => {
    const { items, next } = pageOf(all, NextToken);
    return MaxResults > most ? refuse("ValidationException") : json(200, { ...answer(items), NextToken: next });
  };
  const passes =
    (name: string) =>
    ({ Key, Values: [value] }) => {
      if (Key === "name" || Key === "Path") return name.startsWith(value);
      return tagsOf(name).some((tag) =>
        Key === "tag-key"
          ? tag.Key === value
          : tag.Value === value && (Key === "tag-value" || Key === `tag:${tag.Key}`),
      );
    };

  const operations = {
    GetSecretValue({ SecretId, VersionId, VersionStage = "AWSCURRENT" }) {
      const value = lookUp(
        VersionId || VersionStage !== "AWSCURRENT" ? `${SecretId}:${VersionId ?? VersionStage}` : SecretId,
      );
      if (value === SCHEDULED) return refuse("InvalidRequestException", "It was marked for deletion.");
      return value === undefined ? refuse("ResourceNotFoundException") : json(200, entry(SecretId, value));
    },
    DescribeSecret: ({ SecretId }) =>
      existing(SecretId, NOT_FOUND, () =>
        json(200, { Name: SecretId, Tags: tagsOf(SecretId), VersionIdsToStages: { one: ["AWSCURRENT"] } }),
      ),
    CreateSecret: (input) =>
      books.values.has(input.Name)
        ? refuse("ResourceExistsException")
        : tag(input.Name, input.Tags) && putSecret(input.Name, input),
    PutSecretValue: (input) => existing(input.SecretId, NOT_FOUND, () => putSecret(input.SecretId, input)),
    TagResource: ({ SecretId, Tags }) => existing(SecretId, NOT_FOUND, () => tag(SecretId, Tags)),
    GetResourcePolicy: () => json(200, {}),
    DeleteResourcePolicy: () => json(200, {}),
    DeleteSecret: ({ SecretId }) => existing(SecretId, NOT_FOUND, () => json(200, { Name: books.remove(SecretId) })),
    PutParameter({ Name, Value, Type, Overwrite, Tags }) {
      if (!Value || !Type || (Overwrite && Tags?.length)) return refuse("ValidationException");
      if (books.values.has(Name) && !Overwrite) return refuse("ParameterAlreadyExists");
      types.set(Name, Type);
      books.write(Name, Value);
      return tag(Name, Tags);
    },
    AddTagsToResource: ({ ResourceId, Tags }) => existing(ResourceId, "InvalidResourceId", () => tag(ResourceId, Tags)),
    DeleteParameter: ({ Name }) => existing(Name, "ParameterNotFound", () => json(200, { Name: books.remove(Name) })),
    GetAuthorizationToken(_, { headers }: Seen) {
      const grant = {
        authorizationToken: btoa(`AWS:${books.issue()}`),
        expiresAt: Math.floor(Date.now() / 1000) + 43_200,
      };
      const isPublic = headers["x-amz-target"] === "SpencerFrontendService.GetAuthorizationToken";
      if (!headers.authorization.includes(isPublic ? "/ecr-public/" : "/ecr/"))
        return refuse("InvalidSignatureException");
      return json(200, { authorizationData: isPublic ? grant : [{ ...grant, proxyEndpoint: `https://${REGISTRY}` }] });
    },
    ListSecrets: (input) =>
      paged(
        names().filter((name) => (input.Filters ?? []).every(passes(name))),
        input,
        100,
        (page) => ({ SecretList: page.map((Name) => ({ Name })) }),
      ),
    BatchGetSecretValue: (input) =>
      paged(
        names().filter((name) => input.Filters.every(passes(name))),
        input,
        20,
        (page) => ({
          SecretValues: page.filter((name) => !books.denied.has(name)).map((name) => entry(name)),
          Errors: page
            .filter((name) => books.denied.has(name))
            .map((SecretId) => ({ SecretId, ErrorCode: "AccessDeniedException" })),
        }),
      ),
    GetParameter: ({ Name, WithDecryption }) =>
      lookUp(Name) === undefined
        ? refuse(lookUp(Name.split(":")[0]) ? "ParameterVersionNotFound" : "ParameterNotFound")
        : json(200, { Parameter: WithDecryption ? parameter(Name) : { Name, Value: "sealed" } }),
    GetParameters: ({ Names }) =>
      Names.length > 10
        ? refuse("ValidationException")
        : json(200, {
            Parameters: Names.filter((name) => lookUp(name) !== undefined).map(parameter),
            InvalidParameters: Names.filter((name) => lookUp(name) === undefined),
          }),
    GetParametersByPath: (input) =>
      paged(
        names().filter((name) => input.Path === "/" || name.startsWith(input.Path)),
        input,
        10,
        (page) => ({ Parameters: page.map(parameter) }),
      ),
    DescribeParameters: (input) =>
      paged(
        names().filter((name) => (input.ParameterFilters ?? []).every(passes(name))),
        input,
        50,
        (page) => ({ Parameters: page.map((Name) => ({ Name })) }),
      ),
    ListTagsForResource: ({ ResourceId }) => json(200, { TagList: tagsOf(ResourceId) }),
  };

  const operationOf = ({ headers }: Seen) => String(headers["x-amz-target"] ?? "").split(".")[1];
  const server = await startServer(
    (request) => {
      if (!operationOf(request)) return sts(request);
      const key = signerOf(request);
      if (!key) return refuse("InvalidSignatureException");
      if (key !== KEYS.accessKeyId && !books.tokens.get(String(request.headers["x-amz-security-token"])))
        return refuse("ExpiredTokenException");
      const input = JSON.parse(request.body);
      if ([input.SecretId, input.Name, ...(input.Names ?? [])].some((name) => books.denied.has(name)))
        return refuse("AccessDeniedException");
      books.reads++;
      return operations[operationOf(request)](input, request);
    },
    { port },
  );
  for (const name of ["STS", "ECR", "ECR_PUBLIC", service === "SecretsManager" ? "SECRETSMANAGER" : "SSM"])
    process.env[`AWS_${name}_ENDPOINT`] = server.url;

  const providerWith = (more: object) => ({ aws: { service, region: "eu-west-1", ...more } });
  return {
    ...keeping(books),
    server,
    versions,
    types,
    tags,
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
    holdsBinary: service === "SecretsManager",
  };
}
