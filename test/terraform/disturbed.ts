// The shared model on Terraform, where each edit is first deployed by a run that one of Terraform's own ways disturbs.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { runModel } from "../hosts/model.js";
import type { TestHost, World } from "../hosts/world.js";
import { killAll } from "../lab/processes.js";
import { listSecrets } from "../support/cluster.js";
import { seeded } from "../support/random.js";
import { TerraformHost } from "./host.js";
import type { Tool } from "./workspace.js";

function disturbed(host: TerraformHost, ns: string, seed: number): TestHost {
  const [random, { workspace }] = [seeded(seed), host];
  const apply = (...args: string[]) => workspace.run(["apply", "-auto-approve", ...args]);
  let [last, lastMs]: [World | undefined, number] = [undefined, 0];
  async function stopped(stop: (pid: number) => void) {
    let pid = 0;
    const running = workspace.run(["apply", "-auto-approve"], { onStart: (started) => (pid = started) });
    // The writes come in the last part of a run.
    if (!(await Promise.race([running, sleep((lastMs * (70 + random.below(30))) / 100)]))) stop(pid);
    return running;
  }
  const disturbances: Record<string, (address: string) => Promise<{ said: string }>> = {
    "-replace": (address) => apply(`-replace=${address}`),
    // As the manual says, where the replacement is refused.
    async taint(address) {
      await workspace.run(["taint", address]);
      const outcome = await apply();
      if (outcome.code !== 0) await workspace.run(["untaint", address]);
      return outcome;
    },
    create_before_destroy(address) {
      host.meta = { lifecycle: { create_before_destroy: true } };
      host.write();
      return apply(`-replace=${address}`).finally(() => (host.meta = {}));
    },
    // A push that is aimed at cannot see its rival.
    "-target": (address) => apply(`-target=${address.includes("_push.") ? host.addresses[0] : address}`),
    "a saved plan": () =>
      workspace.run(["plan", "-out=saved"]).then(({ code }) => workspace.run(code ? ["version"] : ["apply", "saved"])),
    "-refresh-only": () => apply("-refresh-only"),
    "a new owner"() {
      host.owner += "x";
      host.write();
      return apply();
    },
    "an interrupt": () => stopped((pid) => process.kill(-pid, "SIGINT")),
    "a kill": () => stopped(killAll),
  };
  const uids = async () =>
    new Map<string, string>((await listSecrets(ns)).map(({ metadata }) => [metadata.name, metadata.uid]));
  return {
    plan: (world) => host.plan(world),
    forget: () => host.forget(),
    async apply(world) {
      const [before, isEdit] = [await uids(), last && !isDeepStrictEqual(world, last)];
      let told = "";
      last = world;
      if (isEdit) {
        await host.edit(world);
        const [name, address] = [random.pick(Object.keys(disturbances)), random.pick(host.addresses)];
        told = `${name} ${address}: ${(await disturbances[name](address)).said}\nand then: `;
      }
      const start = Date.now();
      const { text, isFine } = await host.apply(world);
      if (!text.includes("No changes.")) lastMs = Date.now() - start;
      for (const [name, uid] of await uids())
        if ((before.get(name) ?? uid) !== uid)
          throw new Error(`Seed ${seed}: ${name} has a new UID, after ${told}${text}`);
      return { text: told + text, isFine };
    },
  };
}

/** Sequences of two edits, one after the other in one workspace. */
export const runDisturbed = (tool: Tool, seed: number, sequences: number) =>
  runModel(
    seed,
    async (ns) => disturbed(await TerraformHost.open(tool)(ns), ns, seed),
    { openOther: TerraformHost.open(tool) },
    sequences * 2,
  );
