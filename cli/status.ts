import { type Row, statusOfCluster } from "../core/engine/cluster-status.js";
import { DIFFERENT, FINE, print, printJson, type Run, warn } from "./command.js";
import { givenNamespace } from "./input.js";
import { apiOf } from "./open.js";

function asTable(rows: Row[]): string[] {
  const cells = [
    ["NAMESPACE", "SECRET", "ENGINE", "OWNER", "STORE", "LAST SYNC", "STATUS"],
    ...rows.map(({ namespace, name, engine, owner, store, lastSync, reason }) =>
      [namespace, name, engine, owner, store, lastSync, reason ? `failing: ${reason}` : "synced"].map(
        (cell) => cell?.replace(/\p{C}/gu, " ") ?? "-",
      ),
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

export const status: Run = async (flags) => {
  const namespace = flags.allNamespaces ? undefined : givenNamespace(flags);
  const rows = await statusOfCluster(apiOf(flags), namespace, warn);
  const failing = rows.filter(({ isSynced }) => !isSynced).length;
  if (flags.output) printJson({ summary: { synced: rows.length - failing, failing }, secrets: rows });
  else print(rows.length > 0 ? asTable(rows) : [`No engine keeps a Secret in ${namespace ?? "this cluster"}.`]);
  return failing > 0 ? DIFFERENT : FINE;
};
