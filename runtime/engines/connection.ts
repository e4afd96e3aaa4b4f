// Which cluster an engine works on, and the way to it.
import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { connectTo, type KubeApi } from "../../core/kube/api.js";
import { type ClusterSource, isKubeconfigText, loadAccess } from "../../core/kube/kubeconfig.js";
import { clusterSettings } from "../../core/schema/cluster.js";
import { invalid } from "../../core/schema/errors.js";
import { cached, lazy } from "../../core/schema/lazy.js";
import { storeCluster } from "../../providers/state/cluster.js";
import { UNKNOWN_INPUT } from "../../providers/state/format.js";
import type { ClusterArgs } from "../args/engines.js";
import { reportAs } from "../inputs/messages.js";
import { after, outputOf, urnOf } from "../inputs/outputs.js";
import { type Parsed, parseArgs, unwrap } from "../inputs/unwrap.js";
import { outputsOf } from "../run/ask-pulumi.js";
import { isMocked, stackName } from "../run/run.js";

export interface Connection {
  source: ClusterSource;
  /** Reads the kubeconfig on first use: another resource of the run may be the one to write it. */
  api(): KubeApi;
  /** For state. */
  stored: pulumi.Input<string>;
  /** Throws if the component was given a Kubernetes provider for another cluster than the engine's. */
  checkProviderOf(component: pulumi.Resource): Promise<void>;
}

const providerOf = (resource: pulumi.Resource): pulumi.ProviderResource | undefined =>
  isMocked() ? undefined : resource.getProvider("kubernetes:core/v1:Secret");

const sources = new WeakMap<pulumi.ProviderResource, Promise<ClusterSource | undefined>>();

/** Undefined where a preview does not know it yet. */
function sourceOfProvider(provider: pulumi.ProviderResource): Promise<ClusterSource | undefined> {
  return cached(sources, provider, async () => {
    const settings = await outputsOf(await urnOf(provider));
    const field = ["cluster", "renderYamlToDirectory"].find((one) => settings[one]);
    if (field) {
      const fix = "Give the engine its own kubeconfig and context, or use the Operator's `render`";
      throw invalid(`the Kubernetes provider sets ${field}, which we cannot honour`, fix, "providers");
    }
    const { kubeconfig, context } = settings as ClusterSource;
    if (kubeconfig === UNKNOWN_INPUT || context === UNKNOWN_INPUT) return undefined;
    // The provider copies this variable, which may list several files.
    return { kubeconfig: kubeconfig === process.env.KUBECONFIG ? undefined : kubeconfig, context };
  });
}

/** Like @pulumi/kubernetes, this falls back on the stack's `kubernetes:kubeconfig` and `kubernetes:context`. */
function sourceInConfig(): ClusterSource {
  const config = pulumi.runtime.allConfig();
  return { kubeconfig: config["kubernetes:kubeconfig"], context: config["kubernetes:context"] };
}

function connectionTo(source: ClusterSource, timeout: string | undefined): Omit<Connection, "checkProviderOf"> {
  const stored = storeCluster(source, stackName(), pulumi.runtime.allConfig());
  const { kubeconfig = "" } = source;
  return {
    source,
    api: lazy(() => connectTo(loadAccess(source), timeout)),
    stored: isKubeconfigText(kubeconfig) || kubeconfig.length > 200 ? pulumi.secret(stored) : stored,
  };
}

/** The engine's own `kubeconfig` wins, then a Kubernetes provider that it was given or inherits, then the stack's. */
export function connect(engine: pulumi.Resource, label: string, args: ClusterArgs): Promise<Parsed<Connection>> {
  const provider = providerOf(engine);
  const fallback = unwrap(args.kubeconfig).then(async ({ value }) => {
    if (value !== undefined) return {};
    if (!provider) return sourceInConfig();
    const source = await reportAs(engine, label, () => sourceOfProvider(provider));
    return after([provider], outputOf(Promise.resolve(source)));
  });
  const withFallback = clusterSettings.extend({ fallback: z.custom<ClusterSource>() });

  return parseArgs(engine, label, withFallback, { ...args, fallback }, ({ fallback, ...own }): Connection => {
    const source = { kubeconfig: own.kubeconfig ?? fallback.kubeconfig, context: own.context ?? fallback.context };
    const connection = connectionTo(source, own.requestTimeout);
    return {
      ...connection,
      async checkProviderOf(component) {
        const given = providerOf(component);
        if (!given || given === provider || own.kubeconfig !== undefined) return;
        const other = await sourceOfProvider(given);
        const [theirs, ours] = [other && loadAccess(other).server, connection.api().access.server];
        if (theirs === undefined || theirs === ours) return;
        const cause = `its Kubernetes provider is for ${theirs}, but its engine works on ${ours}`;
        throw invalid(cause, "Give the engine that provider, or a kubeconfig of its own", "providers");
      },
    };
  }).resolved;
}
