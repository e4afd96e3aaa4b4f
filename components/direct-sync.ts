import type * as pulumi from "@pulumi/pulumi";
import { scheduleOf } from "../core/engine/seam.js";
import { directSettings } from "../core/schema/cluster.js";
import type { ClusterArgs, DirectSettings } from "../runtime/args/engines.js";
import { clusterOf } from "../runtime/engines/cluster.js";
import { type Driver, Engine } from "../runtime/engines/engine.js";
import { liveDriver } from "../runtime/engines/live.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";
import { stackName } from "../runtime/run/run.js";

export interface DirectSyncArgs extends ClusterArgs, DirectSettings {}

/** The engine for clusters without External Secrets Operator: `pulumi up` reads the manager and writes the Secret. */
export class DirectSync extends Engine {
  /** @internal */
  readonly driver: Driver;

  constructor(name: string, args: DirectSyncArgs = {}, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:DirectSync", name, {}, opts);
    const label = beginComponent(this, "DirectSync", name, args, opts);
    const { whenUnavailable, schedule, ...cluster } = args;

    const settings = parseArgs(this, label, directSettings, { whenUnavailable, schedule }).resolved;
    const own = settings.then(({ value, isKnown, after }) => ({
      keepsLastSynced: value?.whenUnavailable === "keep",
      schedule: value?.schedule && scheduleOf(value.schedule, `${stackName()} ${name}`),
      inputs: schedule === undefined ? undefined : { isKnown, after },
    }));
    this.driver = liveDriver(this, clusterOf(this, name, label, cluster), own);
    this.registerOutputs({});
  }
}
