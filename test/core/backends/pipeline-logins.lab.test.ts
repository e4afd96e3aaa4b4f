// The logins of docs/guides/pipelines.md. The clouds' stand-ins ask the cluster about a token, so it plays the pipeline's issuer.
import { createPublicKey } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, it, onTestFinished, vi } from "vitest";
import { signedJwt } from "../../../core/net/jwt.js";
import { kube, labFile, putKv, vault } from "../../lab/clients.js";
import { ROLE, startAws } from "../../stand-ins/aws.js";
import { startAzure } from "../../stand-ins/azure.js";
import { AUDIENCE, startGcp } from "../../stand-ins/gcp.js";
import { encode, newNamespace, unique } from "../../support/cluster.js";
import { evaluate, QUICK, storeOf, vaultProvider } from "../../support/direct.js";
import { enableAuth, policyFor } from "../../support/vault.js";

const folder = mkdtempSync(join(tmpdir(), "pipeline-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function fileOf(text: string) {
  const path = join(folder, unique("file"));
  writeFileSync(path, text);
  return path;
}

const read = async (provider: object, v: unknown = "app") =>
  (await evaluate(storeOf(provider, QUICK), [{ data: { v } }]))[0];

/** Reads a value with the variables that the pipeline's login step would set. */
async function expectLogin(cloud, audience: string, provider: object, variablesFor: (tokenFile: string) => object) {
  onTestFinished(() => void cloud.server.close());
  const namespace = await newNamespace();
  const accounts = `/api/v1/namespaces/${namespace}/serviceaccounts`;
  await kube("POST", accounts, { metadata: { name: "job" } });
  const { status } = await kube("POST", `${accounts}/job/token`, { spec: { audiences: [audience] } });
  for (const [name, value] of Object.entries(variablesFor(fileOf(status.token)))) vi.stubEnv(name, value);
  cloud.put("app", "v");
  expect(await read(provider)).toMatchObject({ kind: "denied" });
  cloud.keyless.trust(`${namespace}/job`);
  expect(await read(provider)).toEqual(encode({ v: "v" }));
}

it.each([
  ["https://token.actions.githubusercontent.com", "https://github.com/acme", "repo:acme/platform:environment:prod"],
  ["https://api.pulumi.com/oidc", "acme", "pulumi:environments:org:acme:env:platform/prod"],
])("Vault takes a token of %s", async (iss, aud, sub) => {
  const [path, prefix, key] = [await enableAuth("jwt"), unique("pipeline"), labFile("cloud.key")];
  const jwt_validation_pubkeys = [createPublicKey(key).export({ type: "spki", format: "pem" })];
  await vault("POST", `auth/${path}/config`, { bound_issuer: iss, jwt_validation_pubkeys });
  const role = { role_type: "jwt", user_claim: "sub", bound_audiences: [aud], bound_subject: sub };
  await vault("POST", `auth/${path}/role/deploy`, { ...role, token_policies: [await policyFor(prefix)] });
  await putKv(`${prefix}/app`, { v: "v" });
  const as = (sub: string) =>
    read(vaultProvider({ auth: { jwt: { path, role: "deploy", secretRef: signedJwt({ iss, aud, sub }, key) } } }), {
      key: `${prefix}/app`,
      property: "v",
    });
  expect([await as(sub), await as("another")]).toMatchObject([encode({ v: "v" }), { kind: "denied" }]);
});

it("AWS takes a token's file", async () => {
  const aws = await startAws("SecretsManager");
  await expectLogin(aws, "sts.amazonaws.com", aws.providerWith({}), (file) => ({
    AWS_WEB_IDENTITY_TOKEN_FILE: file,
    AWS_ROLE_ARN: ROLE,
    AWS_ENDPOINT_URL_STS: aws.server.url,
  }));
});

it("Azure takes a token's file", async () => {
  const azure = await startAzure();
  const { auth, tenantId } = azure.provider.azurekv;
  await expectLogin(
    azure,
    "api://AzureADTokenExchange",
    { azurekv: { ...azure.providerWith().azurekv, authType: "WorkloadIdentity" } },
    (file) => ({
      AZURE_FEDERATED_TOKEN_FILE: file,
      AZURE_CLIENT_ID: auth.servicePrincipal.clientId,
      AZURE_TENANT_ID: tenantId,
    }),
  );
});

it("GCP takes the credential file of google-github-actions/auth, and the access token of ESC", async () => {
  const gcp = await startGcp();
  const provider = { gcpsm: { ...gcp.provider.gcpsm, auth: undefined } };
  const account = {
    type: "external_account",
    audience: AUDIENCE,
    subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
    token_url: `${gcp.server.url}/v1/token`,
    service_account_impersonation_url: `${gcp.server.url}/v1/projects/-/serviceAccounts/reader@shop.iam.gserviceaccount.com:generateAccessToken`,
  };
  await expectLogin(gcp, "shop.svc.id.goog", provider, (file) => ({
    GOOGLE_APPLICATION_CREDENTIALS: fileOf(JSON.stringify({ ...account, credential_source: { file } })),
    GOOGLE_CLOUD_PROJECT: "shop",
  }));
  vi.stubEnv("GOOGLE_APPLICATION_CREDENTIALS", join(folder, "absent"));
  vi.stubEnv("GOOGLE_OAUTH_ACCESS_TOKEN", gcp.books.issue());
  expect(await read(provider)).toEqual(encode({ v: "v" }));
});
