// Pulumi shows a removed tenant's namespace as "delete[retain]", since our claim deletes it and not the Kubernetes
// provider. So a preview ends by saying what will really become of it.

import * as pulumi from "@pulumi/pulumi";
import { previewOffboarding, previewValues } from "../../core/engine/stored.js";
import type { ObjectRef } from "../../core/kube/objects.js";
import { refOf } from "../../core/kube/objects.js";
import { keyOf } from "../../providers/deletes/run-record.js";
import { notices } from "../../providers/notices.js";
import type { SyncState } from "../../providers/state/format.js";
import { builtInProvider } from "../run/ask-pulumi.js";
import { host } from "../run/plugin-hooks.js";
import { currentRun } from "../run/run.js";
import type { OpenEngine } from "../sync/provider-calls.js";
import { earlierStates } from "./synced-before.js";

/** The claims that have been told of, as two engines may work on one cluster. */
const told = new WeakSet<object>();

/** Call it for each engine, in a preview. */
export function previewRemovedTenants(component: pulumi.Resource, opened: Promise<OpenEngine>): void {
  const run = currentRun(component);
  // A plugin can ask Pulumi only while it makes a component.
  const removed = Promise.all([opened, builtInProvider()]).then(async ([{ engine, connection }]) => {
    const isNotable = ({ kind, objects }: SyncState): boolean =>
      kind === "Namespace" || Object.values(objects).some(({ made }) => made);
    const claims = connection.isKnown ? (await earlierStates()).filter(isNotable) : [];
    if (claims.length === 0) return;
    const api = engine.settings.api();
    const { server } = api.access;
    const declares = (ref: ObjectRef): boolean =>
      [server, undefined].some((one) => run.namespaces.has(keyOf(one, ref)));
    run.atEnd(async () => {
      for (const claim of claims.filter((one) => one.server === server && !told.has(one) && told.add(one))) {
        const { name, claimId = "", ...state } = claim;
        const show = host.plugin ? notices.show : pulumi.log.warn;
        const removed = Object.entries(state.objects).filter(
          ([id]) => run.declarations.of(server, refOf("Secret", id)).length === 0,
        );
        // A resource with an input that is not known has declared nothing yet.
        for (const line of run.hasUnknowns
          ? []
          : await previewValues(api, { ...state, claimId, objects: Object.fromEntries(removed) }))
          await show(`After a complete update, ${line}.`);
        for (const line of state.kind === "Namespace"
          ? await previewOffboarding(api, { ...state, claimId }, { declares })
          : [])
          await show(
            `Tenant "${name.replace(/-namespace-claim$/, "")}" no longer has its namespace, so a complete update ${line}.`,
          );
      }
    });
  });
  // The engine's declarations report what is wrong with it.
  const settled = removed.catch(() => undefined);
  host.plugin?.waitFor(settled);
}
