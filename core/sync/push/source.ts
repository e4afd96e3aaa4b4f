// What a push takes its values from.

import type { PushOptions } from "../../backends/backend.js";
import { freshChances } from "../../content/chance.js";
import { type Content, makeContent, type TemplateSource } from "../../content/content.js";
import { fromText } from "../../content/go/bytes.js";
import type { Values } from "../../content/keys.js";
import { type DataObject, dataOf, describe, type KubeObject, type ObjectRef } from "../../kube/objects.js";
import { Fault, type FaultKind, within } from "../../schema/errors.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { cached } from "../../schema/lazy.js";
import type { DeclaredPush } from "../../schema/push-secret.js";
import { without } from "../../schema/shapes.js";
import { CLAIMS_ANNOTATION } from "../claims/claims.js";
import { released } from "../claims/ownership.js";
import { Fetcher } from "../direct/fetch.js";
import { PUSH_MARKS } from "../generated/push-marks.js";
import type { DirectContext } from "../run/context.js";
import { mustFind } from "../sources/cluster.js";

/** How long a push that names its Secret waits for the same run to write it. */
const SOURCE_MS = 60_000;

export interface Source extends NonNullable<PushOptions["source"]> {
  data: Values;
  /** Without its data. */
  secret: KubeObject;
}

const asSecret = ({ resource, metadata, spec }: DeclaredPush): DeclaredSecret => ({
  resource,
  metadata,
  spec: { target: { template: { ...spec.template, mergePolicy: "Merge" } } },
  onExisting: "fail",
  keepOnDestroy: false,
});

/** As in ESO, a template adds to the Secret's keys whatever its merge policy says. */
export function withTemplate(push: DeclaredPush, data: Values, templateFrom: TemplateSource[][]): Content {
  const secret = asSecret(push);
  return makeContent(
    { ...secret, spec: { ...secret.spec, dataFrom: [{}] } },
    { data: [], dataFrom: [data], templateFrom },
    freshChances(),
  );
}

export const sourceRefOf = ({ spec, metadata }: DeclaredPush): ObjectRef => ({
  kind: "Secret",
  namespace: metadata.namespace,
  name: spec.selector.secret?.name ?? "",
});

export function doubtfulSource(
  push: DeclaredPush,
  why: string,
  kind: FaultKind = "missing",
  fix = "Put that right first",
): Fault {
  return new Fault({
    kind,
    field: "secret",
    cause: `nothing is pushed, as ${describe(sourceRefOf(push))} may be stale: ${why}`,
    fix,
  });
}

/** Whether the run has yet to write the Secret. Throws where it could not, as a stale value must not go over a newer one. */
export async function isSourcePending(push: DeclaredPush, { api, graph }: DirectContext): Promise<boolean> {
  const writers = graph.nodesOf(api.access.server, sourceRefOf(push));
  await Promise.all(writers.map(({ read }) => read?.()));
  for (const { resource, stage } of writers) {
    if (stage === "failed") throw doubtfulSource(push, `${resource} has failed`);
    if (stage === "kept") throw doubtfulSource(push, `${resource} could not reach its manager`, "unavailable");
  }
  return graph.isPending(api.access.server, sourceRefOf(push));
}

export async function waitForSource(push: DeclaredPush, context: DirectContext): Promise<void> {
  if (await isSourcePending(push, context))
    await context.graph.settled(context.api.access.server, sourceRefOf(push), SOURCE_MS);
  if (!(await isSourcePending(push, context))) return;
  throw doubtfulSource(
    push,
    "this run has yet to write it",
    "missing",
    "Pass the component that declares it as `secret`, so that it comes first",
  );
}

/** Pushes that read a large Secret at the same time share one copy of it. */
const decoded = new WeakMap<DataObject, Values>();

export async function readSource(push: DeclaredPush, { cluster, logins }: DirectContext): Promise<Source> {
  const { values, spec, metadata } = push;
  const secret: DataObject = values
    ? { metadata }
    : await within({ field: "secret" }, () => mustFind(cluster, sourceRefOf(push)));
  const own = Object.entries(values ?? {}).map(([key, value]): [string, string] => [key, fromText(value.reveal())]);
  const data = values ? new Map(own) : cached(decoded, secret, () => dataOf(secret));
  const { labels, annotations: all } = released(secret.metadata);
  const annotations = without(all, [CLAIMS_ANNOTATION, PUSH_MARKS]);
  const about = { secret: { metadata: secret.metadata } };
  if (!spec.template) return { ...about, type: secret.type, labels, annotations, data };
  const { templateFrom } = await new Fetcher({ secret: asSecret(push), stores: [] }, logins, cluster).fetch();
  const made = withTemplate(push, data, templateFrom);
  return {
    ...about,
    type: made.type,
    data: made.data,
    labels: { ...labels, ...Object.fromEntries(made.labels) },
    annotations: { ...annotations, ...Object.fromEntries(made.annotations) },
  };
}
