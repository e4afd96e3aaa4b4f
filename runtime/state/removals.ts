// Pulumi's list of resources does not show what becomes of a removed tenant's namespace, or of a removed Secret's
// generated values. So a preview ends by saying that.

import * as pulumi from "@pulumi/pulumi";
import { previewRelease, type State } from "../../core/engine/seam.js";
import type { KubeObject } from "../../core/kube/objects.js";
import { notices } from "../../providers/notices.js";
import { builtInProvider, priorState } from "../run/ask-pulumi.js";
import { host } from "../run/plugin-hooks.js";
import { currentRun } from "../run/run.js";
import type { OpenEngine } from "../sync/provider-calls.js";
import { previousStates } from "./synced-before.js";

/** The states that have been told of, as two engines may work on one cluster. */
const told = new WeakSet<object>();

const isNotable = ({ kind, objects }: State): boolean =>
  kind === "Namespace" || Object.values(objects).some(({ made }) => made);

/** Call it for each engine, in a preview. */
export function previewRemovals(component: pulumi.Resource, opened: Promise<OpenEngine>): void {
  const run = currentRun(component);
  // A plugin can ask Pulumi only while it makes a component.
  const removed = Promise.all([opened, builtInProvider()]).then(async ([{ engine, connection }]) => {
    const states = connection.isKnown ? (await previousStates()).filter(isNotable) : [];
    if (states.length === 0) return;
    const api = engine.settings.api();
    const ofTenants = [...(await priorState())].flatMap(([urn, { outputs }]) =>
      urn.includes("external-secrets:index:Tenant$kubernetes:")
        ? ((outputs as Partial<KubeObject>).metadata?.uid ?? [])
        : [],
    );
    const evidence = { doubts: [], declared: run.declared };
    run.atEnd(async () => {
      for (const state of states.filter((one) => one.server === api.access.server && !told.has(one) && told.add(one))) {
        const tenant = `Tenant "${state.name.replace(/-namespace-claim$/, "")}" no longer has its namespace, so a complete update`;
        for (const line of await previewRelease(state, evidence, { api: async () => api }, ofTenants))
          await (host.plugin ? notices.show : pulumi.log.warn)(
            `${state.kind === "Namespace" ? tenant : "After a complete update,"} ${line}.`,
          );
      }
    });
  });
  // The engine's declarations report what is wrong with it.
  const settled = removed.catch(() => undefined);
  host.plugin?.waitFor(settled);
}
