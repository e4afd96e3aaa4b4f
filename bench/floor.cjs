// The least that a sync can do: read the value, read the Secret, create the Secret.
const http = require("node:http");
const https = require("node:https");

const [vault, namespace, count, concurrency, onlyReads] = process.argv.slice(2);
const { LAB_DIR, LAB_KUBE_SERVER, LAB_KUBE_TOKEN, VAULT_TOKEN } = process.env;
const ca = require("node:fs").readFileSync(`${LAB_DIR}/ca.crt`);
const options = { keepAlive: true, maxSockets: Number(concurrency), ca };
const toVault = { agent: new http.Agent(options), headers: { "x-vault-token": VAULT_TOKEN } };
const toCluster = {
  agent: new https.Agent(options),
  headers: { authorization: `Bearer ${LAB_KUBE_TOKEN}`, "content-type": "application/json" },
};

const send = (client, url, settings, body) =>
  new Promise((resolve) =>
    client
      .request(url, settings, async (response) => resolve(JSON.parse(Buffer.concat(await response.toArray()))))
      .end(body),
  );

async function sync(index) {
  const secrets = `${LAB_KUBE_SERVER}/api/v1/namespaces/${namespace}/secrets`;
  const [value] = await Promise.all([
    send(http, `${vault}/v1/secret/data/bench/${index}`, toVault),
    send(https, `${secrets}/s${index}`, toCluster),
  ]);
  if (onlyReads) return;
  const secret = { metadata: { name: `s${index}` }, data: { password: btoa(value.data.data.password) } };
  await send(https, secrets, { ...toCluster, method: "POST" }, JSON.stringify(secret));
}

let next = 0;
for (let worker = 0; worker < 4 * concurrency; worker++) {
  (async () => {
    while (next < count) await sync(next++);
  })();
}
