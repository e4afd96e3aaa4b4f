// What the tests do to save CPU. The benchmark does without, so that Pulumi and ESO run there as people run them.
import { vault } from "./clients.js";
import type { Lab } from "./lab.js";
import { startMoto } from "./moto.js";

/** Gives the way to stop the lab. */
export async function startThriftily(start: () => Promise<Lab>) {
  process.env.GOGC = "300";
  const lab = await start();
  await startMoto(lab);
  // Each command of Pulumi would spend up to a second on stretching a passphrase.
  await vault("POST", "sys/mounts/transit", { type: "transit" });
  await vault("POST", "transit/keys/stacks");
  Object.assign(process.env, {
    // A stack that is recorded must open in another lab.
    LAB_SECRETS_PROVIDER: process.env.RECORD ? "passphrase" : "hashivault://stacks",
    VAULT_SERVER_URL: process.env.VAULT_ADDR,
    VAULT_SERVER_TOKEN: process.env.VAULT_TOKEN,
  });
  return lab.stop;
}
