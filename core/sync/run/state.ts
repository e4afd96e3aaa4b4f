// What a host with state stores of a declaration. It holds names and counters, and no value.

import { idOf, type Kind, type ObjectRef, refOf } from "../../kube/objects.js";
import type { StoredSchedule } from "../../schema/schedule.js";
import { defined } from "../../schema/shapes.js";
import type { Identity } from "./identity.js";
import type { Recorded } from "./reconciler.js";

/** The kind of the objects that carry a declaration's claims. "RemoteKey" is a push on the direct engine, which has none. */
export type SyncKind =
  | "Secret"
  | "ExternalSecret"
  | "SecretStore"
  | "ClusterSecretStore"
  | "ClusterExternalSecret"
  | "PushSecret"
  | "ClusterPushSecret"
  | "RemoteKey"
  | "Namespace"
  | "VaultRole"
  | "TrustedProfile";

export interface State {
  kind: SyncKind;
  /** The id of its claims. */
  claimId: string;
  /** The address of the cluster, or of the manager for what is in no cluster. */
  server: string;
  /** By "namespace/name". */
  objects: Record<string, Recorded>;
  /** The ids of the last states that this one replaced. Their claims may outlast them. */
  previousIds?: string[];
  /** All that a release would take. Only a host that must know this at plan stores it. */
  identities?: Identity[];
  /** The schedule that has an input for it. */
  schedule?: StoredSchedule;
  /** The records of its namespaces may name it. */
  isRecorded?: boolean;
  /** They say that it has failed, which the next run must put right although nothing else may be to do. */
  hasFailed?: boolean;
}

/** What any release has stored. */
export interface StoredState extends Omit<State, "claimId"> {
  claimId?: string;
  formerIds?: string[];
  /** `identities`, each as "Kind namespace/name". */
  refs?: string[];
}

/** State lists the objects of a tenant in this form. */
export const textOfRef = (ref: ObjectRef): string => `${ref.kind} ${idOf(ref)}`;
export const refOfText = (text: string): ObjectRef =>
  refOf(text.split(" ", 1)[0] as Kind, text.slice(text.indexOf(" ") + 1));

function identityOfText(text: string, objects: State["objects"]): Identity {
  const { uid, keys } = objects[text.slice("Secret ".length)] ?? Object.values(objects)[0] ?? {};
  // A merge has no UID.
  if (text.startsWith("Secret ") && !uid) return { ...refOfText(text), parts: keys };
  if (!text.startsWith("RemoteKey ")) return refOfText(text);
  const [name, property] = JSON.parse(text.slice("RemoteKey ".length)) as string[];
  return { kind: "RemoteKey", name, parts: property === undefined ? undefined : [property] };
}

/** Every state is loaded through this. `id` is the host's own for the resource, which is that of its claims where state has none. */
export function migrate(stored: StoredState, id = ""): State {
  const {
    kind,
    server,
    objects,
    claimId = id,
    formerIds,
    previousIds = formerIds,
    refs,
    identities = refs?.map((text) => identityOfText(text, objects)),
  } = stored;
  const { schedule, isRecorded, hasFailed } = stored;
  return defined({ kind, claimId, server, objects, previousIds, identities, schedule, isRecorded, hasFailed });
}
