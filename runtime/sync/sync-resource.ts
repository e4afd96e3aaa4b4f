// Registers the dynamic resource behind a store, a Secret, a set or a namespace, on either engine.

import * as pulumi from "@pulumi/pulumi";
import type { Sync } from "../../core/engine/seam.js";
import { claimedSecret, type SyncKind, type SyncLayout, syncLayoutOf } from "../../core/engine/seam.js";
import type { DeclarationKind, Declared } from "../../core/forms/declaration.js";
import { refOf } from "../../core/kube/objects.js";
import { listen } from "../../providers/relay.js";
import type { Answer, Question, SyncState } from "../../providers/state/format.js";
import type { Added, Child, SecretOutputs } from "../engines/engine.js";
import { inputOf, outputOf } from "../inputs/outputs.js";
import { unwrap } from "../inputs/unwrap.js";
import { Dynamic } from "../run/dynamic-resource.js";
import { host } from "../run/plugin-hooks.js";
import { type LiveEngine, ProviderCalls } from "./provider-calls.js";

/** Child types and names are part of users' URNs. */
const CHILDREN: Record<Exclude<SyncKind, "VaultRole" | "TrustedProfile">, { type: string; suffix: string }> = {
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

const membersOf = ({ ids }: Sync): string => ids.toSorted().join(" ");

/** A Secret's outputs as state has them, for a resource that Pulumi skipped, as it does under `--target`. */
async function recordedOutcome(
  sync: Sync | undefined,
  index: number,
  claimId: string,
  objects: SyncState["objects"] = {},
): Promise<SecretOutputs | undefined> {
  if (!sync) return { keys: [], revision: "0" };
  const declaredId = sync.ids[index] ?? "";
  const id = sync.settings.isSet ? declaredId : (Object.keys(objects)[0] ?? "");
  const recorded = objects[id];
  if (!recorded) return undefined;
  const revision = String(recorded.revision);
  if (recorded.keys && id === declaredId) return { keys: recorded.keys, revision };
  const claimed = await claimedSecret(sync.settings.api(), refOf(sync.settings.kind, id), claimId).catch(
    () => undefined,
  );
  return claimed && { ...claimed, revision };
}

export function addSyncResource<K extends DeclarationKind>(
  declared: K,
  child: Child<Declared[K]>,
  live: LiveEngine,
): Added {
  const { parent } = child;
  const { kind, isSet } = syncLayoutOf(declared, live.engineName) as SyncLayout & { kind: keyof typeof CHILDREN };
  const name = `${child.name}-${CHILDREN[kind].suffix}`;
  const calls = new ProviderCalls(declared, child, live);

  const answer = async (call: Question): Promise<Answer> => {
    const given = await calls.answer(call);
    if (!roster || !given.state) return given;
    const { value: listed } = await unwrap(roster.field("members"));
    return listed === membersOf(calls.sync as Sync)
      ? given
      : { ...given, state: { ...given.state, isRosterBehind: true } };
  };
  const prepared = calls.prepare().then(async (result) => ({ ...result, relay: await listen(answer) }));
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
            server: input(() => calls.sync?.server),
            members: input(() => calls.sync && membersOf(calls.sync)),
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
        ...(live.stores && { stores: live.stores }),
      },
      outputs: ["objects"],
      declares: () => calls.sync?.identities,
    },
    { parent, dependsOn: afterRoster },
  );

  const done = resource.urn.apply(async () => {
    (await prepared).relay.close();
    await detached(() => calls.report());
    return true;
  });
  host.plugin?.waitFor(unwrap(done));

  // Unknown while a write is only planned.
  const recorded = (index: number): pulumi.Output<SecretOutputs> =>
    pulumi
      .all([resource.id, resource.field("objects")])
      .apply(([id, objects]) => outputOf(recordedOutcome(calls.sync, index, id, objects)));

  return {
    done,
    resource,
    declares: () => calls.sync?.identities,
    isSkipped: () => calls.sync !== undefined && !calls.isChecked,
    statusOf(index) {
      const status = calls.sync?.statuses.get(calls.sync.ids[index] ?? "");
      return status ? { keys: status.keys, revision: String(status.revision) } : recorded(index);
    },
  };
}
