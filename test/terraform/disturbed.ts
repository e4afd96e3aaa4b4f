// The shared model on Terraform, where each edit is first deployed by a run that one of Terraform's own ways disturbs.

import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { valueAt } from "../../core/schema/parse.js";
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
  /** One apply of an altered configuration. If that succeeds, it must have left nothing for the next to do. */
  async function altered(alter: TerraformHost["alter"], isPure = true) {
    const plain = host.alter;
    host.alter = alter;
    host.write();
    const outcome = await apply();
    host.alter = plain;
    if (outcome.code === 0 && isPure)
      await workspace
        .mustRest()
        .catch((error) => Promise.reject(new Error(`Seed ${seed}: ${outcome.said}\n${error.message}`)));
    if (/inconsistent|invalid plan|as a bug/.test(outcome.said)) throw new Error(`Seed ${seed}: ${outcome.said}`);
    host.write();
    return outcome;
  }
  const blockAt = ({ resource }, address: string) => valueAt(resource, address.split("."));
  /** Makes one value of the object unknown at plan. */
  function withUnknown(config, object: object) {
    const name = random.pick(Object.keys(object).filter((key) => object[key] !== undefined && key !== "depends_on"));
    const late = { [`late${++unknowns}`]: { input: object[name] } };
    object[name] = `\${terraform_data.late${unknowns}.output}`;
    return { ...config, resource: { ...config.resource, terraform_data: late } };
  }
  let unknowns = 0;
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
    "an unknown input": (address) => altered((config) => withUnknown(config, blockAt(config, address))),
    "an unknown provider": () => altered((config) => withUnknown(config, config.provider.externalsecrets)),
    ignore_changes: (address) =>
      altered((config) => {
        const [block, isPush] = [blockAt(config, address), address.includes("_push.")];
        Object.assign(
          block,
          { lifecycle: { ignore_changes: [isPush ? "refresh_interval" : "labels"] } },
          !isPush && { labels: { ignored: `${++unknowns}` } },
        );
        return config;
      }),
    "an impure function": (address) =>
      altered((config) => {
        if (!address.includes("_push.")) blockAt(config, address).annotations = { at: "${uuid()}" };
        return config;
      }, false),
    async "a rename without moved"(address) {
      const [type, label] = address.split(".");
      const outcome = await altered((config) => {
        const { [label]: block, ...others } = config.resource[type];
        const renamed = { ...config, resource: { ...config.resource, [type]: { ...others, renamed: block } } };
        return JSON.parse(JSON.stringify(renamed).replaceAll(`"${address}"`, `"${type}.renamed"`));
      });
      // A new block is created under that name, and going back would be one more such rename.
      if (outcome.code === 0) await workspace.must("state", "mv", `${type}.renamed`, address);
      return outcome;
    },
    SIGTERM: () => stopped((pid) => process.kill(-pid, "SIGTERM")),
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
