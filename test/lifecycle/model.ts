// Runs drawn sequences through the real Pulumi, and holds the cluster against a model of what must be there.

import { isDeepStrictEqual } from "node:util";
import { kube, putKv } from "../lab/clients.js";
import { killAll } from "../lab/processes.js";
import { type Server, startClusterProxy } from "../lab/proxy.js";
import {
  decode,
  esoPath,
  getSecret,
  listEso,
  listSecrets,
  namesOf,
  newNamespace,
  putSecret,
  secretPath,
  unique,
} from "../support/cluster.js";
import { inVault } from "../support/life.js";
import { seeded } from "../support/random.js";
import { POSTPONED, Stack } from "../support/stack.js";
import { uidsIn } from "./deployed.js";
import { type Disturbance, disturb, edit, type Program, START, secretsOf } from "./draw.js";

const CLEAN: Disturbance = { name: "clean", flags: [] };

class World {
  readonly history: string[] = [];
  readonly counts = { runs: 0, incomplete: 0, kills: 0, leftByKills: 0 };
  /** The Secrets that the last complete run declared. */
  private settled: string[] = [];
  /** Those that a killed run may have written without state knowing, as with any of Pulumi's pending operations. */
  private readonly passwords: Record<string, string> = {};
  private inDoubt = new Set<string>();

  constructor(
    private readonly ns: string,
    readonly stack: Stack,
    private readonly cluster: Server,
    readonly program: Program,
  ) {}

  private fail(what: string, output = ""): never {
    throw new Error(`${what}, after:\n  ${this.history.join("\n  ")}\n${output}`);
  }

  async run({ name, flags, faults, isAimed, killAt }: Disturbance) {
    const { ns, stack, program, cluster, counts } = this;
    this.history.push(`up ${flags.join(" ")} (${name}${killAt ? ` at ${killAt}` : ""})`);
    const before = await uidsIn(ns);
    let [leader, requests, isKilled] = [0, 0, false];
    cluster.spoil = () => {
      if (++requests !== killAt) return undefined;
      isKilled = true;
      killAll(leader);
      return undefined;
    };
    const onStart = (pid: number) => {
      leader = pid;
    };
    stack.use("lifecycle.layout", { ns, foreign: {}, ...program, ...faults });
    const { code, output } = await stack.run(["up", "--yes", "--skip-preview", ...flags], { onStart });
    cluster.spoil = undefined;
    const declared = secretsOf(program);
    const isComplete = code === 0 && !isAimed;
    counts.runs++;
    counts.incomplete += Number(!isComplete);
    if (isKilled) {
      counts.kills++;
      for (const one of [...declared, ...Object.keys(before)]) this.inDoubt.add(one);
      await stack.run(["cancel", "--yes"]);
    }

    // A kill can come amid the deletes of a program that did complete.
    const mustStay = isComplete || isKilled ? declared : [...declared, ...this.settled];
    const after = await uidsIn(ns);
    const lost = [...new Set(mustStay)].filter((one) => before[one] && after[one] !== before[one]);
    if (lost.length > 0) this.fail(`lost ${lost.join(", ")}`, output);
    await this.expectKept(isComplete, output);
    if (isComplete) this.settled = declared;
    else if (!faults && !isAimed && !isKilled) this.fail("a run with nothing wrong failed", output);
    return output;
  }

  /** A version has one password, whatever became of the runs. After a complete run the manager has it too. */
  private async expectKept(isComplete: boolean, output: string) {
    const { metadata, data } = (await getSecret(this.ns, "made")) ?? this.fail("lost the generated password", output);
    const { version } = JSON.parse(metadata.annotations["pulumi-external-secrets/claims"]).claims[0].made;
    const { password } = decode(data);
    this.passwords[version] ??= password;
    if (this.passwords[version] !== password) this.fail(`made version ${version} twice`, output);
    const pushed = (await inVault(`${this.ns}/made`))?.password ?? this.fail("lost the pushed password", output);
    if (isComplete && (pushed !== password || Number(version) !== this.program.made.version))
      this.fail("the Secret or the manager has an old password", output);
  }

  async expectModel() {
    const { ns, program } = this;
    if ((await this.run(CLEAN)).includes(POSTPONED)) await this.run(CLEAN);
    const declared = secretsOf(program).sort();
    const targetOf = ({ spec }) => spec.target.name;
    if (this.inDoubt.size > 0) await this.removeLeftovers(declared, targetOf);
    const found = {
      secrets: (await listSecrets(ns))
        .filter(({ metadata }) => !/credentials$|^made$/.test(metadata.name))
        .map(({ metadata, data }) => [metadata.name, data]),
      externalSecrets: (await listEso("externalsecrets", ns)).map(targetOf).sort(),
    };
    const model = {
      secrets: declared.map((name) => [name, { a: btoa(ns) }]),
      externalSecrets: program.engine === "operator" ? declared : [],
    };
    if (!isDeepStrictEqual(found, model))
      this.fail(`the cluster has ${JSON.stringify(found)}, and the model ${JSON.stringify(model)}`);
  }

  /** The direct engine keeps no store and no credential in the cluster. */
  private async storeLeftovers(isForgotten: (object) => boolean) {
    const { ns } = this;
    const pushes = `/apis/external-secrets.io/v1alpha1/namespaces/${ns}/pushsecrets`;
    const left = namesOf((await kube("GET", pushes)).items.filter(isForgotten));
    // Its delete must not take the value that the direct engine pushes now.
    for (const name of left) await kube("PATCH", `${pushes}/${name}`, { spec: { deletionPolicy: "None" } });
    return [
      ...left.map((name) => `${pushes}/${name}`),
      ...namesOf(
        (await listEso("clustersecretstores")).filter((one) => one.metadata.name === ns && isForgotten(one)),
      ).map((name) => esoPath("clustersecretstores", undefined, name)),
      ...namesOf((await listEso("secretstores", ns)).filter(isForgotten)).map((name) =>
        esoPath("secretstores", ns, name),
      ),
      ...namesOf((await listSecrets(ns)).filter(isForgotten))
        .filter((name) => name.endsWith("credentials"))
        .map((name) => secretPath(ns, name)),
    ];
  }

  /** Removes what a killed run wrote, never recorded, and the program stopped declaring before the next run. */
  private async removeLeftovers(declared: string[], targetOf: (object) => string) {
    const { ns, inDoubt } = this;
    const state = await this.stack.exported();
    const isForgotten = ({ metadata }) => {
      const { claims } = JSON.parse(metadata.annotations?.["pulumi-external-secrets/claims"] ?? '{"claims":[]}');
      return (
        claims.length > 0 &&
        claims.every(
          ({ id }) =>
            !state.includes(`"id": "${id}"`) ||
            !state.includes(`"${metadata.namespace ? `${ns}/` : ""}${metadata.name}"`),
        )
      );
    };
    const fanOuts = (await listEso("clusterexternalsecrets")).filter(
      (one) => one.metadata.name.startsWith(ns) && isForgotten(one),
    );
    const paths = [
      ...namesOf(fanOuts).map((name) => esoPath("clusterexternalsecrets", undefined, name)),
      ...(await listEso("externalsecrets", ns))
        .filter((one) => inDoubt.has(targetOf(one)) && isForgotten(one))
        .map(({ metadata }) => esoPath("externalsecrets", ns, metadata.name)),
      ...(this.program.engine === "direct" ? await this.storeLeftovers(isForgotten) : []),
      ...namesOf((await listSecrets(ns)).filter(isForgotten))
        .filter((name) => inDoubt.has(name) && !declared.includes(name))
        .map((name) => secretPath(ns, name)),
    ];
    for (const path of paths) await kube("DELETE", path);
    this.counts.leftByKills += paths.length;
    inDoubt.clear();
  }
}

/**
 * Runs sequences one after the other on one stack. Each is one to three edits, every one with a disturbed run, and then a
 * clean run. Throws at the first breach of the model.
 */
export async function runSequences(seed: number, sequences: number) {
  const random = seeded(Math.imul(seed, 2654435761));
  const [ns, stack, cluster] = [await newNamespace(), await Stack.create(), await startClusterProxy()];
  await putKv(`${ns}/v`, { a: ns });
  await putSecret(ns, "token-credentials", { token: process.env.VAULT_TOKEN });
  stack.env.KUBECONFIG = cluster.kubeconfig;
  const world = new World(ns, stack, cluster, {
    engine: random.pick(["direct", "operator"] as const),
    resources: { ...START },
    made: { resource: "made", version: 1 },
  });
  try {
    await world.expectModel();
    for (let sequence = 0; sequence < sequences; sequence++) {
      const [isVerbatim, isRenamed] = [random.chance(0.2), random.chance(0.15)];
      world.history.splice(0, Infinity, `sequence ${sequence} of seed ${seed}, from ${JSON.stringify(world.program)}`);
      world.history.push(...(isVerbatim ? ["autonaming verbatim"] : []), ...(isRenamed ? ["stack rename"] : []));
      stack.nameVerbatim(isVerbatim);
      if (isRenamed) await stack.rename(unique("renamed"));
      for (let steps = random.pick([1, 1, 2, 3]); steps > 0; steps--) {
        for (let edits = 1 + random.below(2); edits > 0; edits--) world.history.push(edit(world.program, random));
        await world.run(disturb(world.program, random));
      }
      await world.expectModel();
    }
    await stack.destroy();
    return { ...world.counts, afterDestroy: Object.keys(await uidsIn(ns)) };
  } finally {
    cluster.close();
  }
}
