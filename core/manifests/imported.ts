// What every import keeps of a live object's labels and annotations.
import type { Metadata } from "../kube/objects.js";
import { listOf } from "../schema/errors.js";
import type { DeclaredSecret } from "../schema/external-secret.js";

/** Those of the tools that applied the object, and those that become arguments. */
const MARKS =
  /^(kubectl\.kubernetes\.io\/|meta\.helm\.sh\/|[\w.]*(argoproj|fluxcd)\.io\/|pulumi-external-secrets\/|(app\.kubernetes\.io\/managed-by|force-sync)$)/;

type Marked = Pick<Metadata, "labels" | "annotations">;

/** With Argo CD's or Flux's marks, that tool would prune the Secret. */
export function unmarked({ labels, annotations }: Marked): Marked {
  const keptOf = (entries: Record<string, string> = {}): Record<string, string> | undefined => {
    const kept = Object.entries(entries).filter(([key]) => !MARKS.test(key));
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  };
  return { labels: keptOf(labels), annotations: keptOf(annotations) };
}

type Imported = Pick<DeclaredSecret, "resource" | "spec" | "version" | "generated" | "restart" | "forceSync"> & {
  metadata: Marked;
};

/** The arguments that an ExternalSecret's metadata stands for. Only without a template does ESO copy it to the Secret. */
export function metadataArgs(secret: Imported, warnings: string[]): object {
  const { resource, spec, metadata, version, generated, restart, forceSync } = secret;
  const own = unmarked(metadata);
  const removed = spec.target?.template ? Object.keys({ ...own.labels, ...own.annotations }) : [];
  if (removed.length > 0)
    warnings.push(
      `${resource} has a template, so these labels and annotations never reach its Secret, and are left out: ${listOf(removed)}`,
    );

  return {
    ...(removed.length === 0 && own),
    generate: (version ?? generated) === undefined ? undefined : { version, ...generated },
    restart,
    forceSync,
  };
}
