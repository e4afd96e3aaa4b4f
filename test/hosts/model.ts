// Draws edits of what cannot be fetched again, and holds a host to two rules. After each step every generated value is where
// it was, unless the step said otherwise. And a run that succeeds leaves nothing for the next to do.

import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { kube, putKv } from "../lab/clients.js";
import { getSecret, listWithBackings, secretPath, textOf } from "../support/cluster.js";
import { inVault } from "../support/life.js";
import { wipe } from "./generated-values.js";
import { SLIPS } from "./slips.js";
import { contentsOf, fine, newWorld, type OpenHost } from "./support.js";
import { from, type Report, to, type World } from "./world.js";

/** One declaration of generated values. */
interface Maker {
  secret: string;
  keys: string[];
  version: number;
  isMerge?: boolean;
  isMember?: boolean;
  template?: "merged" | "inside";
  /** The remote keys that it is pushed to, and kept in. */
  pushTo?: string;
  keepIn?: string;
}

interface Model {
  makers: Record<string, Maker>;
  tenants: NonNullable<World["tenants"]>;
  /** A doubtful push, which a run must refuse. */
  trap?: "loop" | "rival" | "failed pull";
}

/** What the model expects of each declaration: its values by key, and the highest version that each was generated for. */
type Known = Record<string, { values: Record<string, string>; versions: Record<string, number> }>;

function templateOf({ template, keys }: Maker) {
  if (template === "inside") return { data: Object.fromEntries(keys.map((key) => [key, `<{{ .${key} }}>`])) };
  return template && { mergePolicy: "Merge", data: { user: "admin" } };
}

function worldOf(ns: string, { makers, tenants, trap }: Model): World {
  const world: World = {
    secrets: {},
    set: {},
    pushes: {},
    tenants,
    fanOuts: { spread: from(`${ns}/pulled`, "a") },
    stores: {},
  };
  for (const [name, maker] of Object.entries(makers)) {
    const { secret, keys, version, isMerge, isMember, pushTo, keepIn } = maker;
    const target = {
      name: secret,
      creationPolicy: isMerge ? "CreateOrMerge" : undefined,
      template: templateOf(maker),
    };
    (isMember ? world.set : world.secrets)[name] = {
      generate: { password: { secretKeys: keys }, version, keepIn },
      target,
    };
    if (pushTo) world.pushes[name] = { secret, data: to(pushTo, ...keys) };
  }
  const grows = trap === "loop" && { target: { template: { data: { a: "x{{ .a }}" } } } };
  const key = trap === "failed pull" ? "nowhere" : trap === "loop" ? "copy" : "pulled";
  world.secrets.pulled = { ...from(`${ns}/${key}`, ...(trap === "loop" ? ["a"] : ["a", "b"])), ...grows };
  world.pushes.copy = { secret: "pulled", data: to(`${ns}/copy`, "a") };
  if (trap !== "rival") return world;
  world.stores.other = {};
  world.pushes.rival = {
    secret: "pulled",
    store: "other",
    data: [{ match: { secretKey: "b", remoteRef: { remoteKey: `${ns}/copy`, property: "a" } } }],
  };
  return world;
}

interface Step {
  name: string;
  /** A run must refuse it, and it is then undone. */
  mustFail?: boolean;
  /** The declarations that take over the values of others: the new name, and the old. */
  moves?: Record<string, string>;
  slip?: string;
  /** What is deleted once the edit is applied. The same world is then applied again. */
  loses?: { what: "the Secret" | "the declaration" | "the state" | "the cluster"; of: string };
  /** A second cluster raises the version of this declaration at the same time. */
  races?: string;
}

export interface Abilities {
  hasTenants?: boolean;
  /** The host of a second cluster. @default one like the first */
  openOther?: OpenHost;
  /** Applies the world with this slip in the manifest of the named declaration. */
  applyWithSlip?(ns: string, world: World, name: string, slip: string): Promise<Report>;
}

const set = <T extends object>(object: T, fields: Partial<T>) => void Object.assign(object, fields);

function draw(seed: number, ns: string, { hasTenants, applyWithSlip }: Abilities) {
  const random = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 400 });
  const below = (count: number) => (random.pop() as number) % count;
  const pick = <T>(items: T[]) => items[below(items.length)];
  let count = 0;
  const fresh = (prefix: string) => `${prefix}${++count}`;
  const newMaker = (isMerge = below(3) === 0): Maker => ({
    secret: isMerge ? "shared" : fresh("s"),
    keys: [fresh("k")],
    version: 2 + below(2),
    isMerge,
    // Two members of one set may not merge into one Secret.
    isMember: !isMerge && below(2) === 0,
    pushTo: below(3) === 0 ? `${ns}/${fresh("pushed")}` : undefined,
    keepIn: below(4) === 0 ? `${ns}/${fresh("kept")}` : undefined,
  });
  const first: Model = {
    makers: { [fresh("d")]: newMaker(false), [fresh("d")]: newMaker(true), [fresh("d")]: newMaker(true) },
    tenants: {},
  };

  function edit(model: Model): Step {
    const { makers, tenants } = model;
    const [name, other] = [pick(Object.keys(makers)), pick(Object.keys(makers))];
    const maker = makers[name];
    const edits: Record<string, () => Omit<Step, "name"> | false | undefined> = {
      add: () => set(makers, { [fresh("d")]: newMaker() }),
      remove: () => Object.keys(makers).length > 1 && void delete makers[name],
      "raise the version": () => void maker.version++,
      "lower the version": () => void maker.version--,
      "rename the Secret": () => set(maker, { secret: fresh("s") }),
      "rename the declaration": () => {
        const next = fresh("d");
        makers[next] = { ...maker, isMember: !maker.isMerge && below(2) === 0 };
        delete makers[name];
        return { moves: { [next]: name } };
      },
      "swap two declarations": () => {
        if (name === other) return false;
        [makers[name], makers[other]] = [makers[other], maker];
        return { moves: { [name]: other, [other]: name } };
      },
      "put a key first": () => void maker.keys.unshift(fresh("k")),
      "drop a key": () => maker.keys.length > 1 && void maker.keys.pop(),
      "rename a key": () => void maker.keys.splice(0, 1, fresh("k")),
      "add a template": () => !maker.isMerge && set(maker, { template: maker.template ? undefined : "merged" }),
      "put the values inside a text": () => set(maker, { template: "inside" }),
      "push or stop": () => set(maker, { pushTo: maker.pushTo ? undefined : `${ns}/${fresh("pushed")}` }),
      "keep in the manager or stop": () => set(maker, { keepIn: maker.keepIn ? undefined : `${ns}/${fresh("kept")}` }),
      "delete the Secret": () => ({ loses: { what: "the Secret", of: name } }),
      "delete the declaration": () => ({ loses: { what: "the declaration", of: name } }),
      "delete the state": () => ({ loses: { what: "the state", of: name } }),
      "wipe the cluster": () => {
        for (const one of Object.values(makers)) one.keepIn ??= `${ns}/${fresh("kept")}`;
        return { loses: { what: "the cluster", of: name } };
      },
      "rotate in two clusters at once": () =>
        maker.keepIn !== undefined && (set(maker, { version: maker.version + 9 }) ?? { races: name }),
      "push a doubtful value": () => {
        model.trap = pick(["loop", "rival", "failed pull"] as const);
        return { mustFail: true };
      },
      "add a tenant": () => hasTenants === true && set(tenants, { [`${ns}-${fresh("t")}`]: { onRemoval: "keep" } }),
      "remove a tenant": () => Object.keys(tenants).length > 0 && void delete tenants[Object.keys(tenants)[0]],
      slip: () =>
        applyWithSlip !== undefined && { mustFail: true, slip: pick(Object.keys(SLIPS)), moves: { [name]: name } },
    };
    const chosen = pick(Object.keys(edits));
    const step = edits[chosen]();
    return step === false ? edit(model) : { name: `${chosen} (${name})`, ...step };
  }
  return { first, edit };
}

/** Throws at the first rule that is broken, with the steps that led there. Gives how many steps were refused. */
export async function runModel(seed: number, open: OpenHost, abilities: Abilities = {}, length = 6) {
  const ns = await newWorld();
  const [host, { first, edit }, log] = [await open(ns), draw(seed, ns, abilities), [] as string[]];
  await putKv(`${ns}/pulled`, { a: "a", b: "b" });
  let [model, known, refused] = [first, {} as Known, 0];
  const check = (holds: unknown, rule: string) => {
    if (!holds) throw new Error(`Seed ${seed}: ${rule}, after\n${log.join("\n")}`);
  };
  const snapshot = async (of: Model) => [
    (await listWithBackings(ns)).map(({ metadata }) => metadata.resourceVersion),
    await Promise.all(
      [`${ns}/copy`, ...Object.values(of.makers).flatMap(({ pushTo, keepIn }) => [pushTo, keepIn])].map(
        (key) => key && inVault(key),
      ),
    ),
  ];

  async function settle(next: Model, moves: Step["moves"] = {}) {
    const [live, before, seen] = [
      await contentsOf(ns),
      known,
      new Set(Object.values(known).flatMap(({ values }) => Object.values(values))),
    ];
    known = {};
    for (const [name, { secret, keys, version, template, pushTo, keepIn }] of Object.entries(next.makers)) {
      const was = before[moves[name] ?? name];
      const values = Object.fromEntries(
        keys.map((key) => [key, template === "inside" ? live[secret]?.[key]?.slice(1, -1) : live[secret]?.[key]]),
      );
      for (const [key, value] of Object.entries(values)) {
        const kept = was && version <= (was.versions[key] ?? version) ? was.values[key] : undefined;
        check(
          kept ? value === kept : value && !seen.has(value),
          `${secret}.${key} ${kept ? "has lost its value" : "is not new"}`,
        );
      }
      const [pushed, kept] = [pushTo && (await inVault(pushTo)), keepIn && (await inVault(keepIn))];
      check(!pushTo || keys.every((key) => pushed?.[key] === live[secret][key]), `${name} is not pushed`);
      check(!keepIn || keys.every((key) => kept?.[key] === values[key]), `${name} is not in the manager`);
      known[name] = {
        values,
        versions: Object.fromEntries(keys.map((key) => [key, Math.max(version, was?.versions[key] ?? version)])),
      };
    }
    const declared = new Set(["pulled", ...Object.values(next.makers).map(({ secret }) => secret)]);
    check(
      Object.keys(live).every((secret) => declared.has(secret)),
      "a Secret is left over",
    );
    for (const tenant of Object.keys({ ...model.tenants, ...next.tenants }))
      check(Boolean(await getSecret(tenant, "spread")) === tenant in next.tenants, `${tenant} has the wrong Secrets`);
    const settled = await snapshot(next);
    const again = await host.apply(worldOf(ns, next));
    check(
      again.isFine && isDeepStrictEqual(await snapshot(next), settled),
      `the next run had something to do: ${again.text}`,
    );
    model = next;
  }

  async function lose({ what, of }: Step["loses"]) {
    const { [of]: maker, ...others } = model.makers;
    if (what === "the Secret") await kube("DELETE", secretPath(ns, maker.secret));
    if (what === "the declaration") log.push(fine(await host.apply(worldOf(ns, { ...model, makers: others }))));
    if (what === "the cluster") await wipe(ns);
    if (what === "the cluster" || what === "the state") await host.forget?.();
    const { isFine, text } = await host.apply(worldOf(ns, model));
    log.push(`without ${what}: ${text}`);
    check(isFine, "the run failed");
    await settle(model);
  }

  /** Starts a second cluster's run. Call the result once the first one's has ended. */
  async function race(next: Model, name: string) {
    const [other, maker] = [await newWorld(), next.makers[name]];
    const { secrets, set } = worldOf(ns, { makers: { [name]: maker }, tenants: {} });
    const [otherHost, { version }] = [await (abilities.openOther ?? open)(other), await inVault(maker.keepIn)];
    const running = otherHost.apply({ secrets: { [name]: secrets[name] ?? set[name] } });
    return async () => {
      fine(await running);
      const [here, there] = [await textOf(ns, maker.secret), await textOf(other, maker.secret)];
      check(
        maker.keys.every((key) => here[key] === there[key]),
        "the two clusters have different values",
      );
      check((await inVault(maker.keepIn)).version <= version + 1, "the value was rotated twice");
      await kube("DELETE", `/api/v1/namespaces/${other}`);
    };
  }

  fine(await host.apply(worldOf(ns, first)));
  await settle(first);
  for (let left = length; left > 0; left--) {
    const next = structuredClone(model);
    const { name, mustFail, moves, slip, loses, races } = edit(next);
    const compare = races && (await race(next, races));
    if (next.trap === "failed pull") await putKv(`${ns}/copy`, { a: "newer" });
    const copy = (await inVault(`${ns}/copy`)).a;
    const world = worldOf(ns, next);
    const { isFine, text } = await (slip
      ? abilities.applyWithSlip(ns, world, Object.keys(moves)[0], slip)
      : host.apply(world));
    log.push(`${name} ${slip ?? next.trap ?? ""}: ${JSON.stringify(next.makers)}\n${text}`);
    check(isFine === !mustFail, isFine ? "the run was not refused" : "the run failed");
    check(!next.trap || (await inVault(`${ns}/copy`)).a === copy, "a doubtful value was pushed");
    if (compare) await compare();
    if (isFine) await settle(next, moves).then(() => loses && lose(loses));
    else {
      refused++;
      log.push(`undo: ${fine(await host.apply(worldOf(ns, model)))}`);
      await settle(model);
    }
  }
  for (const name of [ns, ...Object.keys(model.tenants)]) await kube("DELETE", `/api/v1/namespaces/${name}`);
  return refused;
}
