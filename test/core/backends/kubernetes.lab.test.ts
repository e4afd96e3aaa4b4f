import { beforeAll, expect, it } from "vitest";
import { kubeconfigOf, labFile } from "../../lab/clients.js";
import { encode, getSecret, newAccount, newNamespace, putSecret, unique } from "../../support/cluster.js";
import { storeOf, sync } from "../../support/direct.js";

const data = { binary: Buffer.from([0xfe, 0xed, 0x00, 0x80]), text: "é\n" };
let namespace: string;
let remoteNamespace: string;
let account: { name: string; token: string };

async function copy(config: object) {
  const name = unique("s");
  const store = storeOf({ kubernetes: { remoteNamespace, ...config } }, { namespace });
  await sync(store, { name, dataFrom: [{ extract: "source" }], data: { one: { key: "source", property: "binary" } } });
  return (await getSecret(namespace, name)).data;
}

beforeAll(async () => {
  [namespace, remoteNamespace] = [await newNamespace(), await newNamespace()];
  await putSecret(remoteNamespace, "source", data);
  account = await newAccount(
    namespace,
    [{ apiGroups: [""], resources: ["secrets"], verbs: ["get"] }],
    "reader",
    remoteNamespace,
  );
});

it.each([
  { by: "a service account", config: () => ({ auth: { serviceAccount: { name: account.name } } }) },
  {
    by: "a server and a token",
    config: () => ({
      server: { url: process.env.LAB_KUBE_SERVER, caBundle: labFile("ca.crt") },
      auth: { token: { bearerToken: account.token } },
    }),
  },
  { by: "a kubeconfig", config: () => ({ authRef: kubeconfigOf({ token: account.token }) }) },
])("copies exact bytes from another namespace with $by", async ({ config }) => {
  expect(await copy(config())).toEqual(encode({ ...data, one: data.binary }));
});

it("reads with the store's rights and not the engine's", async () => {
  const { name } = await newAccount(namespace, []);
  await expect(copy({ auth: { serviceAccount: { name } } })).rejects.toThrow(
    `does not let us get Secret "${remoteNamespace}/source"`,
  );
});
