// Draws edits of what cannot be fetched again, and holds a host to two rules. After each step every made value is where
// it was, unless the step said otherwise. And a run that succeeds leaves nothing for the next to do.
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { kube, putKv } from "../lab/clients.js";
import { getSecret, listSecrets } from "../support/cluster.js";
import { inVault } from "../support/life.js";
import { SLIPS } from "./slips.js";
import { contentsOf, fine, newWorld, type OpenHost } from "./support.js";
import { from, type Report, to, type World } from "./world.js";

/** One declaration of made values. */
interface Maker {
  secret: string;
  keys: string[];
  version: number;
  isMerge?: boolean;
  isMember?: boolean;
  template?: "merged" | "hiding";
  isPushed?: boolean;
}

interface Model {
  makers: Record<string, Maker>;
  tenants: NonNullable<World["tenants"]>;
  /** A doubtful push, which a run must refuse. */
  trap?: "loop" | "rival" | "failed pull";
}

/** What the model expects of each declaration: its values by key, and the highest version that they were made for. */
type Known = Record<string, { values: Record<string, string>; version: number }>;

const TEMPLATES = {
  merged: { mergePolicy: "Merge", data: { user: "admin" } },
  hiding: { data: { user: "admin" } },
};

function worldOf(ns: string, { makers, tenants, trap }: Model): World {
  const world: World = {
    secrets: {},
    set: {},
    pushes: {},
    tenants,
    fanOuts: { spread: from(`${ns}/pulled`, "a") },
    stores: {},
  };
  for (const [name, { secret, keys, version, isMerge, isMember, template, isPushed }] of Object.entries(makers)) {
    const target = {
      name: secret,
      creationPolicy: isMerge ? "CreateOrMerge" : undefined,
      template: TEMPLATES[template],
    };
    (isMember ? world.set : world.secrets)[name] = { generate: { password: { secretKeys: keys }, version }, target };
    if (isPushed) world.pushes[name] = { secret, data: to(`${ns}/made-${name}`, ...keys) };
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
}

export interface Abilities {
  hasTenants?: boolean;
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
    isPushed: below(3) === 0,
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
      "rename a key": () => {
        maker.keys[0] = fresh("k");
        return { mustFail: true };
      },
      "add a template": () => !maker.isMerge && set(maker, { template: maker.template ? undefined : "merged" }),
      "hide the value": () => {
        maker.template = "hiding";
        return { mustFail: true };
      },
      "push or stop": () => set(maker, { isPushed: !maker.isPushed }),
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
    (await listSecrets(ns)).map(({ metadata }) => metadata.resourceVersion),
    await Promise.all(
      ["copy", ...Object.keys(of.makers).map((name) => `made-${name}`)].map((key) => inVault(`${ns}/${key}`)),
    ),
  ];

  async function settle(next: Model, moves: Step["moves"] = {}) {
    const [live, before, seen] = [
      await contentsOf(ns),
      known,
      new Set(Object.values(known).flatMap(({ values }) => Object.values(values))),
    ];
    known = {};
    for (const [name, { secret, keys, version, isPushed }] of Object.entries(next.makers)) {
      const was = before[moves[name] ?? name];
      const values = Object.fromEntries(keys.map((key) => [key, live[secret]?.[key]]));
      for (const [key, value] of Object.entries(values)) {
        const kept = was && version <= was.version ? was.values[key] : undefined;
        check(
          kept ? value === kept : value && !seen.has(value),
          `${secret}.${key} ${kept ? "has lost its value" : "is not new"}`,
        );
      }
      const pushed = isPushed && (await inVault(`${ns}/made-${name}`));
      check(!isPushed || keys.every((key) => pushed?.[key] === values[key]), `${name} is not pushed`);
      known[name] = { values, version: Math.max(version, was?.version ?? version) };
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

  fine(await host.apply(worldOf(ns, first)));
  await settle(first);
  for (let left = length; left > 0; left--) {
    const next = structuredClone(model);
    const { name, mustFail, moves, slip } = edit(next);
    if (next.trap === "failed pull") await putKv(`${ns}/copy`, { a: "newer" });
    const copy = (await inVault(`${ns}/copy`)).a;
    const world = worldOf(ns, next);
    const { isFine, text } = await (slip
      ? abilities.applyWithSlip(ns, world, Object.keys(moves)[0], slip)
      : host.apply(world));
    log.push(`${name} ${slip ?? next.trap ?? ""}: ${JSON.stringify(next.makers)}\n${text}`);
    check(isFine === !mustFail, isFine ? "the run was not refused" : "the run failed");
    check(!next.trap || (await inVault(`${ns}/copy`)).a === copy, "a doubtful value was pushed");
    if (isFine) await settle(next, moves);
    else {
      refused++;
      log.push(`undo: ${fine(await host.apply(worldOf(ns, model)))}`);
      await settle(model);
    }
  }
  for (const name of [ns, ...Object.keys(model.tenants)]) await kube("DELETE", `/api/v1/namespaces/${name}`);
  return refused;
}
