// Pulumi shows a removed tenant's namespace as "delete[retain]", since our claim deletes it and not the Kubernetes
// provider. So a preview ends by saying what will really become of it.

import * as pulumi from "@pulumi/pulumi";
import { previewOffboarding } from "../../core/engine/stored.js";
import type { ObjectRef } from "../../core/kube/objects.js";
import { keyOf } from "../../providers/deletes/run-record.js";
import { notices } from "../../providers/notices.js";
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
    const claims = connection.isKnown ? (await earlierStates()).filter(({ kind }) => kind === "Namespace") : [];
    if (claims.length === 0) return;
    const api = engine.settings.api();
    const { server } = api.access;
    const declares = (ref: ObjectRef): boolean =>
      [server, undefined].some((one) => run.namespaces.has(keyOf(one, ref)));
    run.atEnd(async () => {
      for (const claim of claims.filter((one) => one.server === server && !told.has(one) && told.add(one))) {
        const { name, claimId = "", ...state } = claim;
        for (const line of await previewOffboarding(api, { ...state, claimId }, { declares }))
          await (host.plugin ? notices.show : pulumi.log.warn)(
            `Tenant "${name.replace(/-namespace-claim$/, "")}" no longer has its namespace, so a complete update ${line}.`,
          );
      }
    });
  });
  // The engine's declarations report what is wrong with it.
  const settled = removed.catch(() => undefined);
  host.plugin?.waitFor(settled);
}
