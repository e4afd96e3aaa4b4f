// Draws program edits and ways to run Pulumi, from a seed.
import type { Declared, Layout } from "../programs/lifecycle.js";
import type { seeded } from "../support/random.js";

type Random = ReturnType<typeof seeded>;
export type Program = Pick<Layout, "engine" | "resources" | "made">;

const SECRETS = ["s0", "s1", "s2", "s3", "merged0", "merged1"];
/** Never edited or targeted, so that a run which is aimed at a part always leaves something out. */
const ANCHOR = "anchor";

export const START: Program["resources"] = {
  [ANCHOR]: { secrets: ANCHOR },
  r0: { secrets: "s0", isFanOut: true },
  r1: { secrets: ["s1", "s2", "merged0"] },
};

export const secretsOf = ({ resources }: Program) => Object.values(resources).flatMap(({ secrets }) => secrets);
const editable = ({ resources }: Program) => Object.keys(resources).filter((name) => name !== ANCHOR);

/** Changes the program in place, and says how. */
export function edit(program: Program, { pick, chance, below }: Random): string {
  const { resources } = program;
  const [used, unused] = [true, false].map((is) => SECRETS.filter((name) => secretsOf(program).includes(name) === is));
  const newName = () => `r${10_000 + below(90_000)}`;
  const take = (secret: string) => {
    for (const [name, { secrets }] of Object.entries(resources)) {
      if (secrets === secret) delete resources[name];
      else if (Array.isArray(secrets)) resources[name] = { secrets: secrets.filter((one) => one !== secret) };
    }
    return secret;
  };
  const put = (secret: string) => {
    const sets = editable(program).filter((name) => Array.isArray(resources[name].secrets));
    const name = sets.length > 0 && chance(0.5) ? pick(sets) : newName();
    const members = resources[name]?.secrets ?? (chance(0.25) ? [] : undefined);
    resources[name] = members ? { secrets: [...members, secret] } : { secrets: secret, isFanOut: chance(0.4) };
    return `${secret} to ${name}${resources[name].isFanOut ? ", a fan-out" : ""}`;
  };
  const singles = editable(program).filter((name) => !Array.isArray(resources[name].secrets));
  const choices = {
    add: unused.length > 0 && (() => put(pick(unused))),
    remove: used.length > 0 && (() => take(pick(used))),
    move: used.length > 0 && (() => put(take(pick(used)))),
    "remove resource":
      editable(program).length > 2 &&
      (() => {
        const name = pick(editable(program));
        delete resources[name];
        return name;
      }),
    "rename resource":
      editable(program).length > 0 &&
      (() => {
        const [from, to] = [pick(editable(program)), newName()];
        resources[to] = resources[from];
        delete resources[from];
        return `${from} to ${to}`;
      }),
    "rename Secret":
      singles.length > 0 &&
      unused.length > 0 &&
      (() => {
        const name = pick(singles);
        resources[name] = { ...resources[name], secrets: pick(unused) };
        return `of ${name} to ${resources[name].secrets}`;
      }),
    rotate: () => `to version ${++program.made.version}`,
    "rename the password's resource": () => {
      program.made.resource = newName();
      return `to ${program.made.resource}`;
    },
    "change engine":
      chance(0.7) &&
      (() => {
        program.engine = program.engine === "direct" ? "operator" : "direct";
        return `to ${program.engine}`;
      }),
  };
  const [verb, apply] = pick(Object.entries(choices).filter(([, possible]) => possible));
  return `${verb} ${(apply as () => string)()}`;
}

export interface Disturbance {
  name: string;
  flags: string[];
  /** What is wrong with the program in this run alone. */
  faults?: Partial<Layout>;
  isAimed?: boolean;
  /** Pulumi is killed at this request to the cluster. */
  killAt?: number;
}

export function disturb(program: Program, { pick, chance, below }: Random): Disturbance {
  const name = pick(editable(program));
  const having = (fault: Partial<Declared>) =>
    name ? { ...program.resources, [name]: { ...program.resources[name], ...fault } } : program.resources;
  const onError = chance(0.8) ? ["--continue-on-error"] : [];
  const foreign = { fails: true };
  const all: Disturbance[] = [
    { name: "another resource fails", flags: onError, faults: { foreign } },
    {
      name: `${name} waits for a resource that fails`,
      flags: onError,
      faults: { foreign, resources: having({ waits: pick(["input", "apply"] as const) }) },
    },
    { name: `${name} lacks its remote key`, flags: onError, faults: { resources: having({ isBroken: true }) } },
    { name: "the store cannot log in", flags: onError, faults: { token: "wrong" } },
    { name: "aimed", flags: [`--target=**::${name}`, "--target-dependents"], isAimed: true },
    { name: "aimed", flags: [`--exclude=**::${name ?? ANCHOR}-*`, "--exclude-dependents"], isAimed: true },
    { name: "killed", flags: [], killAt: 1 + below(30) },
    { name: "killed", flags: [], killAt: 1 + below(15) },
    { name: "whole", flags: [pick(["--refresh", `--replace=**::${name}-*secrets`, "--parallel=1"])] },
  ];
  return pick(all);
}
