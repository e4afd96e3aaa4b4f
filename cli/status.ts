import { type ClusterStatus, type Row, statusOfCluster } from "../core/inspect/status.js";
import { idOf } from "../core/kube/objects.js";
import { listOf } from "../core/schema/errors.js";
import { count, DIFFERENT, FINE, print, printable, printJson, type Run, warn } from "./command.js";
import { givenNamespace } from "./input.js";
import { apiOf } from "./open.js";

function asTable(rows: Row[]): string[] {
  const cells = [
    ["NAMESPACE", "SECRET", "ENGINE", "OWNER", "STORE", "LAST SYNC", "STATUS"],
    ...rows.map(({ namespace, name, engine, owner, store, lastSync, reason, unknown }) =>
      [
        namespace,
        name,
        engine,
        owner,
        store,
        lastSync,
        reason ? `failing: ${reason}` : unknown ? `cannot know: ${unknown}` : "synced",
      ].map((cell) => printable(cell ?? "-")),
    ),
  ];
  const widths = cells[0]?.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths?.[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

function asMetrics({ secrets, others, unseen }: ClusterStatus): string[] {
  const gauge = (name: string, help: string, samples: [labels: object, value: number][]): string[] => [
    `# HELP eso_sync_${name} ${help}`,
    `# TYPE eso_sync_${name} gauge`,
    ...samples.map(([labels, value]) => {
      const pairs = Object.entries(labels).map(([label, text = ""]) => `${label}=${JSON.stringify(printable(text))}`);
      return `eso_sync_${name}{${pairs.join(",")}} ${value}`;
    }),
  ];
  const failing = new Map<string, [object, number]>();
  // Several writers may merge into one Secret, and a series must be given once.
  for (const { kind, namespace, name, reason } of [...secrets.map((row) => ({ ...row, kind: "Secret" })), ...others]) {
    const key = `${kind} ${namespace} ${name}`;
    if (reason || !failing.has(key)) failing.set(key, [{ kind, namespace, name }, reason ? 1 : 0]);
  }
  return [
    ...gauge("failing", "Whether the object is failing.", [...failing.values()]),
    ...gauge("unseen_kinds", "How many kinds could not be read.", [[{}, unseen.length]]),
    ...gauge("unknown_secrets", "For how many Secrets the last run is not known.", [
      [{}, secrets.filter(({ unknown }) => unknown).length],
    ]),
    ...gauge("checked_timestamp_seconds", "When this was found.", [[{}, Math.floor(Date.now() / 1000)]]),
  ];
}

export const status: Run = async (flags) => {
  const namespace = flags.allNamespaces ? undefined : givenNamespace(flags);
  const found = await statusOfCluster(apiOf(flags), namespace);
  const { secrets, others, unseen } = found;
  if (unseen.length > 0) warn(`we cannot know all, as we may not read ${listOf(unseen)}`);
  if (found.unrecorded > 0)
    warn(
      `we cannot know how the last run went for ${count(found.unrecorded, "Secret")}, until this release writes in their namespaces`,
    );
  const [synced, troubled] = [secrets.filter(({ isSynced }) => isSynced).length, others.filter(({ reason }) => reason)];
  const unknown = secrets.filter((one) => one.unknown).length;
  const failing = secrets.length - synced - unknown + troubled.length;
  if (flags.output === "json") printJson({ summary: { synced, failing, unknown: unknown || undefined }, ...found });
  else if (flags.output) print(asMetrics(found));
  else {
    print(secrets.length > 0 ? asTable(secrets) : [`No engine keeps a Secret in ${namespace ?? "this cluster"}.`]);
    print(troubled.map((one) => printable(`${one.kind} "${idOf(one)}" is failing: ${one.reason}`)));
    print(found.unused.map((one) => printable(`Secret "${idOf(one)}" holds generated values that no Secret uses.`)));
  }
  return failing + unknown + unseen.length > 0 ? DIFFERENT : FINE;
};
