// Registers the dynamic resource behind a store, a Secret or a set, on either engine.
import * as pulumi from "@pulumi/pulumi";
import type { KubeApi } from "../core/kube/api.js";
import { Fault } from "../core/schema/errors.js";
import { summarize } from "../core/sync/batch.js";
import { digestOf } from "../core/sync/claims.js";
import type { Reconciler } from "../core/sync/reconciler.js";
import { listen } from "../providers/relay.js";
import type { Answer, Call, SyncKind, SyncState } from "../providers/state.js";
import { type Connection, isMocked } from "./connection.js";
import { Dynamic } from "./dynamic.js";
import type { Child, Synced } from "./engine.js";
import type { Parsed } from "./inputs.js";
import type { LoginScope } from "./login-scope.js";
import { outputOf } from "./outputs.js";
import { reportAs, resourceError } from "./report.js";
import { Steps } from "./steps.js";

export interface SyncOptions<T> {
  kind: SyncKind;
  isSet: boolean;
  connection: Promise<Parsed<Connection>>;
  /** Throws what can be seen without the cluster. Also given sketches. */
  check(declared: T): void | Promise<void>;
  reconcilers(declared: T, api: KubeApi): Reconciler[] | Promise<Reconciler[]>;
  /** Lets the engine know when its logins are in use. */
  loginScope?: LoginScope;
}

/** Child types and names are part of users' URNs. */
const CHILDREN: Record<SyncKind, { type: string; suffix: string }> = {
  Secret: { type: "Secrets", suffix: "secrets" },
  ExternalSecret: { type: "ExternalSecrets", suffix: "external-secrets" },
  SecretStore: { type: "Store", suffix: "store" },
  ClusterSecretStore: { type: "Store", suffix: "store" },
};

const resolved = <T>(output: pulumi.Output<T>): Promise<T> => new Promise((resolve) => output.apply(resolve));

/**
 * Runs `work` outside any promise. On each throw or rejection in an async function, even a caught one, V8 may
 * walk every path through the promises that wait for it, and behind an Output that takes gigabytes.
 */
function detached<T>(work: () => T): Promise<T> {
  return new Promise((resolve, reject) =>
    setImmediate(() => {
      try {
        resolve(work());
      } catch (error) {
        reject(error);
      }
    }),
  );
}

export function addSyncResource<T>(
  { parent, name, label, declared, dependsOn }: Child<T>,
  options: SyncOptions<T>,
): Synced {
  const { kind, isSet, loginScope } = options;
  const use = <R>(work: () => Promise<R>): Promise<R> => (loginScope ? loginScope.use(work) : work());
  const arrived = loginScope?.expect();
  let steps: Steps | undefined;
  let reconcilers: Reconciler[] = [];

  const handle = async (call: Call): Promise<Answer> => {
    if (!steps) return { changes: true, error: call.step === "write" ? `${label}: an input is not known.` : undefined };
    if (call.step === "diff") return steps.diff(call);
    const answer = await use(() => (steps as Steps).write(call));
    await loginScope?.rest(answer.error !== undefined);
    return answer;
  };

  const prepare = async () => {
    // The parent has its URN only once its own `dependsOn` is done, and nothing is read before that.
    const [wanted, connection, urn, awaited = []] = await Promise.all([
      declared,
      options.connection,
      resolved(parent.urn),
      dependsOn,
    ]);
    await Promise.all(awaited.map((resource) => resolved(resource.urn)));
    const { value } = wanted;
    if (value !== undefined) await reportAs(parent, label, () => options.check(value));
    const reachable = wanted.isKnown && connection.isKnown && !isMocked() ? connection.value : undefined;
    const api = reportAs(parent, label, () => reachable && apiIfAny(reachable));
    if (api && value !== undefined) {
      reconcilers = await options.reconcilers(value, api);
      const looking = new Steps({ parent, label, kind, isSet, api, reconcilers });
      steps = looking;
      await use(() => looking.read());
    }
    return {
      urn,
      api,
      awaited,
      stored: connection.isKnown ? connection.value?.stored : undefined,
      after: [...wanted.after, ...connection.after],
    };
  };
  const prepared = prepare()
    .finally(arrived)
    .then(
      async (result) => {
        await loginScope?.rest(false);
        return { ...result, relay: await listen(handle) };
      },
      async (error: unknown) => {
        await loginScope?.rest(true);
        throw error;
      },
    );
  // A fault reaches Pulumi through `dependsOn` alone, as it would reword one that came through an input.
  const input = <R>(pick: (result: Awaited<typeof prepared>) => R | undefined): pulumi.Output<R> =>
    outputOf(prepared.then(pick));
  const shared = { kind, cluster: input(({ stored }) => stored) };
  const waitsFor = prepared.then(({ awaited }) => awaited);
  const withRoster = async (roster: pulumi.Resource): Promise<pulumi.Resource[]> => [...(await waitsFor), roster];
  const { type, suffix } = CHILDREN[kind];

  const roster =
    isSet &&
    new Dynamic(
      "Roster",
      "roster",
      `${name}-${suffix}-roster`,
      {
        ...shared,
        server: input(({ api }) => api?.access.server),
        members: input(
          ({ api }) =>
            api &&
            reconcilers
              .map(({ id }) => id)
              .sort()
              .join(" "),
        ),
      },
      { parent, dependsOn: waitsFor },
    );

  const resource = new Dynamic<SyncState>(
    type,
    "unit",
    `${name}-${suffix}`,
    {
      ...shared,
      unit: input(({ urn }) => digestOf([urn, name], 12)),
      ticket: input(({ relay }) => relay.ticket),
      after: prepared.then(
        ({ after }) => after,
        () => [],
      ),
      objects: undefined,
    },
    { parent, dependsOn: roster ? withRoster(roster) : waitsFor },
  );

  const done = resource.urn.apply(async () => {
    (await prepared).relay.close();
    const faults = await detached(() => {
      const found = pulumi.runtime.isDryRun() ? (steps?.report() ?? []) : [];
      steps?.unwrap();
      return found;
    });
    if (faults.length === 0) return true;
    await loginScope?.rest(true);
    // Fails the preview from the side, as a throw here would start the walk that `detached` avoids.
    await detached(() => void Promise.reject(resourceError(summarize(faults), parent)));
    return true;
  });

  return {
    done,
    statusOf(index) {
      const id = reconcilers[index]?.id ?? "";
      const status = steps?.statuses.get(id);
      if (status) return { keys: status.keys, revision: String(status.revision) };
      // Unknown while a write is only planned.
      return resource
        .field("objects")
        .apply((objects) => ({ keys: [], revision: String(objects?.[id]?.revision ?? 0) }));
    },
  };
}

/** At preview, a kubeconfig file that is not there may be one that the update writes. */
function apiIfAny(connection: Connection): KubeApi | undefined {
  try {
    return connection.api();
  } catch (error) {
    if (!pulumi.runtime.isDryRun() || !(error instanceof Fault) || !error.mayResolveLater) throw error;
    void pulumi.log.warn(`${error.message} The update will fail on this, unless it cures it first.`);
    return undefined;
  }
}
