// The AWS and Azure providers' plugins cannot run in the lab, so these examples run on Pulumi's mocks.
import { join } from "node:path";
import { expect, it } from "vitest";
import { peer } from "../../runtime/declarations/identity.js";
import { mustRun } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";
import { expectNames } from "../support/child-names.js";

async function onMocks(example: string, config: Record<string, string>) {
  const env = {
    PULUMI_CONFIG: JSON.stringify(
      Object.fromEntries(Object.entries(config).map(([key, value]) => [`project:${key}`, value])),
    ),
  };
  const args = [join(ROOT, "test", "support", "on-mocks.cjs"), join(ROOT, "examples", example, "index.ts")];
  const { resources } = JSON.parse((await mustRun(process.execPath, args, { env })).stdout);
  await expectNames(
    example,
    resources.map(({ type, name }) => `${type} ${name}`),
  );
  return (type: string) => resources.filter((one) => one.type.endsWith(`:${type}`)).map(({ inputs }) => inputs);
}

it("AwsRole trusts one service account, and grants the named secrets only", async () => {
  const Federated = "arn:aws:iam::123456789012:oidc-provider/oidc.example.com/id/1";
  const inputsOf = await onMocks("aws", { oidcProviderArn: Federated });
  const StringEquals = {
    "oidc.example.com/id/1:sub": "system:serviceaccount:shop:secrets",
    "oidc.example.com/id/1:aud": "sts.amazonaws.com",
  };
  expect(JSON.parse(inputsOf("Role")[0].assumeRolePolicy).Statement).toEqual([
    { Effect: "Allow", Principal: { Federated }, Action: "sts:AssumeRoleWithWebIdentity", Condition: { StringEquals } },
  ]);
  const Resource = ["shop/db-??????", "shop/api/*"].map(
    (name) => `arn:aws:secretsmanager:eu-west-1:123456789012:secret:${name}`,
  );
  expect(JSON.parse(inputsOf("RolePolicy")[0].policy).Statement).toEqual([
    { Effect: "Allow", Action: ["secretsmanager:GetSecretValue", "secretsmanager:DescribeSecret"], Resource },
  ]);
  expect(inputsOf("ServiceAccount")[0].metadata).toEqual({
    name: "secrets",
    namespace: "shop",
    annotations: { "eks.amazonaws.com/role-arn": "arn:aws:iam::123456789012:role/made" },
  });
});

it("AzureIdentity federates one service account, and grants the named objects only", async () => {
  const vaultId = "/subscriptions/s/resourceGroups/shop/providers/Microsoft.KeyVault/vaults/shop";
  const inputsOf = await onMocks("azure", { oidcIssuerUrl: "https://oidc.example.com/", vaultId });
  expect(inputsOf("FederatedIdentityCredential")).toMatchObject([
    {
      issuer: "https://oidc.example.com/",
      subject: "system:serviceaccount:shop:secrets",
      audiences: ["api://AzureADTokenExchange"],
    },
  ]);
  expect(
    inputsOf("RoleAssignment")
      .map(({ scope, principalId }) => `${principalId} ${scope}`)
      .sort(),
  ).toEqual(["certificates/web", "secrets/db-password"].map((path) => `principal ${vaultId}/${path}`));
  expect(inputsOf("ServiceAccount")[0].metadata.annotations).toEqual({
    "azure.workload.identity/client-id": "client",
    "azure.workload.identity/tenant-id": "tenant",
  });
});

it("a missing peer gives the install command", () => {
  expect(() => peer(undefined, 'AwsRole "a"', "@pulumi/absent", () => require("@pulumi/absent/iam"))).toThrow(
    "Run `npm install @pulumi/absent`",
  );
});
