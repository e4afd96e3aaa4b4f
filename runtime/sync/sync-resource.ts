// Registers the dynamic resource behind a store, a Secret, a set or a namespace, on either engine.
import * as pulumi from "@pulumi/pulumi";
import type { Work } from "../../core/engine/sync.js";
import { refOf } from "../../core/kube/objects.js";
import { summarize } from "../../core/sync/batch.js";
import { claimedSecret } from "../../core/sync/inspect.js";
import { keysOf } from "../../providers/deletes/run-record.js";
import { listen } from "../../providers/relay.js";
import type { Answer, Call, SyncKind, SyncState } from "../../providers/state/format.js";
import type { Child, Outcome, Synced } from "../engines/engine.js";
import { resourceError } from "../inputs/messages.js";
import { inputOf, outputOf } from "../inputs/outputs.js";
import { unwrap } from "../inputs/unwrap.js";
import { Dynamic } from "../run/dynamic-resource.js";
import { host } from "../run/plugin-hooks.js";
import { reportPlan, reportWarnings } from "./preview.js";
import { Syncer, type SyncOptions } from "./provider-calls.js";

/** Child types and names are part of users' URNs. */
const CHILDREN: Record<SyncKind, { type: string; suffix: string }> = {
  Secret: { type: "Secrets", suffix: "secrets" },
  ExternalSecret: { type: "ExternalSecrets", suffix: "external-secrets" },
  SecretStore: { type: "Store", suffix: "store" },
  ClusterSecretStore: { type: "Store", suffix: "store" },
  ClusterExternalSecret: { type: "ClusterExternalSecret", suffix: "cluster-external-secret" },
  RemoteKey: { type: "Push", suffix: "push" },
  PushSecret: { type: "PushSecret", suffix: "push-secret" },
  ClusterPushSecret: { type: "PushSecret", suffix: "push-secret" },
  Namespace: { type: "NamespaceClaim", suffix: "claim" },
};

/**
 * Runs `work` outside any promise. On each throw or rejection in an async function, even a caught one, V8 may
 * walk every path through the promises that wait for it, and behind an Output that takes gigabytes.
 */
function detached<T>(work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => setImmediate(() => work().then(resolve, reject)));
}

const membersOf = ({ reconcilers }: Work): string =>
  reconcilers
    .map(({ id }) => id)
    .sort()
    .join(" ");

/** A Secret's outputs as state has them, for a resource that Pulumi skipped, as it does under `--target`. */
async function recordedOutcome(
  work: Work | undefined,
  index: number,
  claimId: string,
  objects: SyncState["objects"] = {},
): Promise<Outcome | undefined> {
  if (!work) return { keys: [], revision: "0" };
  const declaredId = work.reconcilers[index]?.id ?? "";
  const id = work.isSet ? declaredId : (Object.keys(objects)[0] ?? "");
  const recorded = objects[id];
  if (!recorded) return undefined;
  const revision = String(recorded.revision);
  if (recorded.keys && id === declaredId) return { keys: recorded.keys, revision };
  const claimed = await claimedSecret(work.api, refOf(work.kind, id), claimId).catch(() => undefined);
  return claimed && { ...claimed, revision };
}

export function addSyncResource<T>(child: Child<T>, options: SyncOptions<T>): Synced {
  const { parent } = child;
  const { kind, isSet } = options;
  const name = `${child.name}-${CHILDREN[kind].suffix}`;
  const syncer = new Syncer(child, options, name);
  const work = (): Work | undefined => syncer.steps?.work;

  const answer = async (call: Call): Promise<Answer> => {
    const given = await syncer.answer(call);
    if (!roster || !given.state) return given;
    const { value: listed } = await unwrap(roster.field("members"));
    return listed === membersOf(work() as Work) ? given : { ...given, state: { ...given.state, isRosterBehind: true } };
  };
  const prepared = syncer.prepare().then(async (result) => ({ ...result, relay: await listen(answer) }));
  // A fault reaches Pulumi through `dependsOn` alone, as it would reword one that came through an input.
  const input = <R>(pick: (result: Awaited<typeof prepared>) => R | undefined): Promise<R | pulumi.Output<R>> =>
    inputOf(prepared.then(pick));
  const after = prepared.then(
    (result) => result.after,
    () => [],
  );
  const shared = { kind, cluster: input(({ stored }) => stored), after };
  const dependsOn = prepared.then((result) => result.dependsOn);

  const roster: Dynamic<{ members: string }> | undefined = isSet
    ? new Dynamic(
        {
          type: "Roster",
          provider: "roster",
          name: `${name}-roster`,
          inputs: {
            ...shared,
            server: input(() => work()?.api.access.server),
            members: input(() => syncer.steps && membersOf(syncer.steps.work)),
          },
          declares: () => [],
        },
        { parent, dependsOn },
      )
    : undefined;

  const afterRoster = dependsOn.then((others): pulumi.Resource[] => [...others, ...(roster ? [roster] : [])]);
  const resource = new Dynamic<SyncState>(
    {
      type: CHILDREN[kind].type,
      provider: "unit",
      name,
      inputs: {
        ...shared,
        ticket: input(({ relay }) => relay.ticket),
        ...(child.shown && { declared: child.shown }),
        ...(options.stores && { stores: options.stores }),
      },
      outputs: ["objects"],
      declares() {
        const known = work();
        return (
          known &&
          keysOf(
            known.api.access.server,
            known.reconcilers.flatMap(({ declares }) => declares),
          )
        );
      },
    },
    { parent, dependsOn: afterRoster },
  );

  const report = async (): Promise<void> => {
    const { steps, isChecked } = syncer;
    if (!steps || !isChecked) return;
    if (!pulumi.runtime.isDryRun()) return reportWarnings(steps);
    await syncer.read();
    const faults = await reportPlan(steps);
    if (faults.length === 0) return;
    await options.loginScope?.rest(true);
    // Fails the preview from the side, as a throw here would start the walk that `detached` avoids.
    void Promise.reject(resourceError(summarize(faults), parent));
  };
  const done = resource.urn.apply(async () => {
    (await prepared).relay.close();
    await detached(report);
    return true;
  });
  host.plugin?.waitFor(unwrap(done));

  // Unknown while a write is only planned.
  const recorded = (index: number): pulumi.Output<Outcome> =>
    pulumi
      .all([resource.id, resource.field("objects")])
      .apply(([id, objects]) => outputOf(recordedOutcome(work(), index, id, objects)));

  return {
    done,
    resource,
    declares: () => work()?.reconcilers.flatMap(({ declares }) => declares),
    isSkipped: () => syncer.steps !== undefined && !syncer.isChecked,
    statusOf(index) {
      const status = syncer.steps?.statuses.get(work()?.reconcilers[index]?.id ?? "");
      return status ? { keys: status.keys, revision: String(status.revision) } : recorded(index);
    },
  };
}
