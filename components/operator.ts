import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { warningsOf } from "../core/forms/operator-checks.js";
import { filesOfOperator } from "../core/forms/render.js";
import { chartOf, esoRelease, namespaceMetadata, type Release, reloaderRelease } from "../core/schema/charts.js";
import { invalid } from "../core/schema/errors.js";
import { lazy } from "../core/schema/lazy.js";
import { operatorSettings, STRUCTURAL } from "../core/schema/operator.js";
import { parse } from "../core/schema/parse.js";
import { isPlainObject, namespaceName } from "../core/schema/shapes.js";
import type { ClusterArgs, OperatorSettings } from "../runtime/args/engines.js";
import { clusterOf } from "../runtime/engines/cluster.js";
import { type Driver, Engine } from "../runtime/engines/engine.js";
import { refuseSecondOperator } from "../runtime/engines/installation.js";
import { kubernetes } from "../runtime/engines/kubernetes-provider.js";
import { liveDriver } from "../runtime/engines/live.js";
import { addFiles, renderDriver } from "../runtime/engines/rendered-files.js";
import { reportAs, warnAs } from "../runtime/inputs/messages.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";
import { previousOperator } from "../runtime/state/renames.js";

/** Gives the arguments to install a chart with. */
export type ChartTransform = (args: k8s.helm.v4.ChartArgs) => k8s.helm.v4.ChartArgs;

export interface OperatorArgs extends ClusterArgs, OperatorSettings {
  /**
   * Changes a chart's arguments before it is installed.
   * @example { chart: (args) => ({ ...args, verify: true }) }
   */
  transform?: {
    /** For ESO's chart. */
    chart?: ChartTransform;
    /** For Reloader's chart. */
    reloaderChart?: ChartTransform;
  };
}

function chartArgs(release: pulumi.Output<Release>): k8s.helm.v4.ChartArgs {
  const open = pulumi.unsecret(release.apply(({ values: _, ...rest }) => ({ ...rest, ...chartOf(rest) })));
  return {
    name: open.name,
    namespace: open.namespace,
    chart: open.chart,
    repositoryOpts: open.apply(({ repository }) => (repository ? { repo: repository } : {})),
    version: open.version,
    values: release.values,
  };
}

/** The engine that runs External Secrets Operator: it installs the chart, attaches to one, or renders manifests. */
export class Operator extends Engine {
  /** Where ESO runs. */
  readonly namespace: pulumi.Output<string>;
  /** The controller's service account. */
  readonly serviceAccountName: pulumi.Output<string>;
  /** ESO's chart, when this engine installs it into a cluster. */
  readonly chart?: k8s.helm.v4.Chart;
  /** Reloader's chart, when this engine installs it into a cluster. */
  readonly reloaderChart?: k8s.helm.v4.Chart;
  /** @internal */
  readonly driver: Driver;

  constructor(name: string, args: OperatorArgs = {}, opts?: pulumi.ComponentResourceOptions) {
    const type = "external-secrets:index:Operator";
    const alias = previousOperator(type, name, args.install !== false && !args.render ? args : undefined, opts);
    super(type, name, {}, { ...opts, aliases: [...(opts?.aliases ?? []), alias] });
    const label = beginComponent(this, "Operator", name, args, opts);
    const { kubeconfig, context, requestTimeout, transform = {}, ...form } = args;
    const { install = true, createNamespace = true } = form;
    reportAs(this, label, () => {
      const late = STRUCTURAL.find(
        (field) =>
          typeof form[field] === "object" && (pulumi.Output.isInstance(form[field]) || !isPlainObject(form[field])),
      );
      if (late)
        throw invalid(
          "it decides which resources there are, so it cannot be an Output",
          "Pass it as a plain value",
          late,
        );
    });

    const {
      resolved: settings,
      checked,
      get,
    } = parseArgs(this, label, operatorSettings, form, (own) => ({
      ...own,
      releaseName: own.releaseName ?? parse(namespaceName, name, ["releaseName"]),
    }));
    void get((own) => warnAs(this, label, warningsOf(own)));
    this.namespace = pulumi.unsecret(get((own) => own.namespace));
    this.serviceAccountName = pulumi.unsecret(get((own) => own.releaseName));

    if (form.render) {
      this.driver = renderDriver(
        settings,
        lazy(() =>
          liveDriver(this, clusterOf(this, name, label, { kubeconfig, context, requestTimeout }), Promise.resolve({})),
        ),
      );
      addFiles(settings, { parent: this, name, label, declared: settings }, (own, { render }) =>
        filesOfOperator({ ...own, render }),
      );
    } else {
      const cluster = clusterOf(this, name, label, { kubeconfig, context, requestTimeout });
      const body = pulumi.unsecret(get((own) => ({ metadata: namespaceMetadata(own) })));
      const namespace = {
        parent: this,
        name: `${name}-namespace`,
        apiVersion: "v1",
        kind: "Namespace",
        fields: [],
        body,
        keep: true,
      };
      const base = install && createNamespace ? [cluster.addObject({ ...namespace, dependsOn: checked })] : [];
      const isAlone = install ? refuseSecondOperator(this, label, alias, cluster, settings) : Promise.resolve();
      const addChart = (
        suffix: string,
        make: typeof esoRelease,
        change: ChartTransform = (same) => same,
      ): k8s.helm.v4.Chart => {
        const release = get((own) => make(own, own.releaseName));
        const options = {
          parent: this,
          provider: cluster.provider(),
          dependsOn: Promise.all([checked, isAlone]).then(() => base),
        };
        return new (kubernetes().helm.v4.Chart)(`${name}-${suffix}`, change(chartArgs(release)), options);
      };
      this.chart = install ? addChart("chart", esoRelease, transform.chart) : undefined;
      this.reloaderChart =
        install && form.reloader ? addChart("reloader", reloaderRelease, transform.reloaderChart) : undefined;

      const installed = [...base, ...(this.chart ? [this.chart] : [])];
      const mayBeInstalling = install || opts?.dependsOn !== undefined;
      this.driver = liveDriver(
        this,
        cluster,
        settings.then((operator) => ({ operator, mayBeInstalling })),
        installed,
      );
    }
    this.registerOutputs({});
  }
}
