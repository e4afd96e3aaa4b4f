// Finds what a resource was called before. The Kubernetes provider's delete cannot be made to wait, so a renamed
// Tenant or Operator would lose each object right after its successor had taken it. An alias prevents that.
import * as pulumi from "@pulumi/pulumi";
import { cached } from "../../core/schema/lazy.js";
import type { ClusterArgs } from "../args/engines.js";
import { urnOf } from "../inputs/outputs.js";
import { unwrap } from "../inputs/unwrap.js";
import { type Outputs, priorState } from "../run/ask-pulumi.js";
import { host } from "../run/plugin-hooks.js";
import { isOurUrn } from "../run/registrations.js";
import { currentRun, type Run } from "../run/run.js";

interface Names {
  /** How often the program has each type and name. */
  declared: Map<string, number>;
  /** The earlier URNs that have found their successor. */
  taken: Set<string>;
}

const namesOfRun = new WeakMap<Run, Names>();

export const nameIn = (urn: string): string => urn.split("::").slice(3).join("::");

/** The URN without the stack, the project and the name: the types of the resource and its ancestors. */
const typesIn = (urn: string): string => urn.split("::")[2] ?? "";

export interface Child {
  parent?: pulumi.Resource;
  type: string;
  name: string;
  /** Tells whether an earlier resource's outputs are of the same object. Undefined while that is not known. */
  isSame: Promise<((outputs: Outputs, urn: string) => boolean) | undefined>;
}

/** An alias to the resource that managed the same object under another name or parent, if there is one. */
export async function previousSelf({ parent, type, name, isSame }: Child): Promise<string | pulumi.Alias> {
  const { declared, taken } = cached(namesOfRun, currentRun(parent), () => ({
    declared: new Map(),
    taken: new Set<string>(),
  }));
  const count = (one: string): number => declared.get(`${type} ${one}`) ?? 0;
  declared.set(`${type} ${name}`, count(name) + 1);

  const [matches, parentUrn] = await Promise.all([isSame.catch(() => undefined), parent ? urnOf(parent) : ""]);
  if (!matches) return {};
  const inState = [...(await priorState())].filter(([urn, one]) => one.type === type && isOurUrn(urn));
  const types = `${typesIn(parentUrn)}$${type}`.replace(/^(pulumi:pulumi:Stack)?\$/, "");
  if (inState.some(([urn]) => nameIn(urn) === name && typesIn(urn) === types)) return {};
  const isGone = (urn: string): boolean => count(nameIn(urn)) === Number(nameIn(urn) === name) && !taken.has(urn);
  const isInChart = (urn: string): boolean => typesIn(urn).includes(":Chart$");
  const [previous] =
    inState.find(([urn, { outputs }]) => isGone(urn) && !isInChart(urn) && matches(outputs, urn)) ?? [];
  if (previous === undefined) return {};
  taken.add(previous);
  return previous;
}

/** Whether the earlier Kubernetes provider was for the cluster that these arguments name. */
async function isOnCluster(args: ClusterArgs): Promise<(provider?: Outputs) => boolean> {
  const config = pulumi.runtime.allConfig();
  const [kubeconfig, context] = (await unwrap([args.kubeconfig, args.context])).value as unknown[];
  const named = (given: unknown): unknown => (given === process.env.KUBECONFIG ? undefined : given);
  return (provider) =>
    named(provider?.kubeconfig) === named(kubeconfig ?? config["kubernetes:kubeconfig"]) &&
    provider?.context === (context ?? config["kubernetes:context"]);
}

/**
 * Any vanished Operator that had a chart will do: two releases in one cluster would share the objects of fixed name.
 * The alias is the Operator's own, since a newer CLI does not pass one on a chart to an older Kubernetes provider.
 * The plugin learns of components one by one, so there only one of the same cluster is known to have vanished.
 */
export function previousOperator(
  type: string,
  name: string,
  installsInto: ClusterArgs | undefined,
  { parent, providers = {} }: pulumi.ComponentResourceOptions = {},
): Promise<string | pulumi.Alias> {
  const childOf = (urn: string, childType: string, suffix: string): string =>
    `${urn.replace(`${type}::`, () => `${type}$${childType}::`)}-${suffix}`;
  const test = async (): Child["isSame"] => {
    if (!installsInto || (host.plugin && "kubernetes" in providers)) return undefined;
    const [all, isOwn] = await Promise.all([priorState(), host.plugin && isOnCluster(installsInto)]);
    return (_, urn) =>
      all.has(childOf(urn, "kubernetes:helm.sh/v4:Chart", "chart")) &&
      (isOwn?.(all.get(childOf(urn, "pulumi:providers:kubernetes", "kubernetes"))?.outputs) ?? true);
  };
  return previousSelf({ parent, type, name, isSame: test() });
}
