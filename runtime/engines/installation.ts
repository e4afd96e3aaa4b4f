import type * as pulumi from "@pulumi/pulumi";
import { hasWebhook, refuseSecondInstallation, WEBHOOK } from "../../core/inspect/installation.js";
import { esoRelease } from "../../core/schema/charts.js";
import { asFault, Fault } from "../../core/schema/errors.js";
import type { InstallSettings } from "../../core/schema/installation.js";
import { cached } from "../../core/schema/lazy.js";
import type { MaybeKnown } from "../../core/schema/parse.js";
import { reportAs } from "../inputs/messages.js";
import { urnOf } from "../inputs/outputs.js";
import { priorState } from "../run/ask-pulumi.js";
import { currentRun, isMocked, type Run } from "../run/run.js";
import { nameIn } from "../state/renames.js";
import type { Cluster } from "./cluster.js";

/** The Operator that installs ESO into each cluster, by the cluster's address. */
const installers = new WeakMap<Run, Map<string, string>>();

/** Rejects if the Operator's chart would take objects from another ESO. `alias` is its previous URN, if it had another. */
export async function refuseSecondOperator(
  operator: pulumi.Resource,
  label: string,
  alias: Promise<string | pulumi.Alias>,
  cluster: Cluster,
  settings: Promise<MaybeKnown<InstallSettings & { releaseName: string }>>,
): Promise<void> {
  const [{ value: own, isKnown }, connection] = await Promise.all([settings, cluster.connection]);
  if (!own || !isKnown || !connection.value || !connection.isKnown || isMocked()) return;
  const release = reportAs(operator, label, () => esoRelease(own, own.releaseName));
  if (!hasWebhook(release)) return;
  const names = [await urnOf(operator), await alias].flatMap((urn) => (typeof urn === "string" ? nameIn(urn) : []));
  const hadWebhook = [...(await priorState())].some(
    ([urn, { type }]) => type.endsWith(WEBHOOK.kind) && names.some((name) => nameIn(urn).startsWith(`${name}-chart:`)),
  );
  const { api } = connection.value;
  try {
    const ofRun = cached(installers, currentRun(operator), () => new Map<string, string>());
    const first = cached(ofRun, api().access.server, () => label);
    if (first !== label)
      throw new Fault({
        kind: "conflict",
        cause: `${first} installs ESO into the same cluster`,
        fix: "Set controllerOnly and a controllerClass on one of them",
      });
    if (!hadWebhook) await refuseSecondInstallation(api(), release);
  } catch (error) {
    // The chart's own provider says best why a cluster cannot be reached, and may wait for it.
    const fault = asFault(error);
    if (fault.kind === "conflict")
      reportAs(operator, label, () => {
        throw fault;
      });
  }
}
