// All that a host imports of the engine. A host translates its inputs into declarations, its steps into these calls,
// and the results into its own state and messages.
//
//   engine.declare(declaration) gives a Sync; sync.prepare({ owner, state }) gives a Prepared, which plans or applies.
//   migrate(stored) gives a State; release(state, evidence, access) and refresh(state, access) need nothing else.

export {
  type Claim,
  isOurs,
  keptEntriesOf,
  type Owner,
  publicKeysOf,
  readClaims,
  withClaims,
} from "../sync/claims/claims.js";
export { claimedSecret } from "../sync/claims/drift.js";
export { DESTROY, type Doubt, type Evidence, mayDelete, Proof, type Spreading } from "../sync/claims/proof.js";
export { lessorsOf } from "../sync/direct/leases.js";
export { endPushMarks, pushMarksOf } from "../sync/generated/push-marks.js";
export { VAULT_ROLE } from "../sync/identities/kinds.js";
export { stateOfLogin } from "../sync/identities/stored.js";
export { getIfServed } from "../sync/operator/objects.js";
export { doubtfulSource, sourceRefOf } from "../sync/push/source.js";
export type { Access } from "../sync/run/context.js";
export { Graph } from "../sync/run/graph.js";
export { describeIdentity, Identities, type Identity, inCluster, isInCluster } from "../sync/run/identity.js";
export type { Recorded, Verb } from "../sync/run/reconciler.js";
export { keyOfRun, pointerTo, recordIn, runsIn } from "../sync/run/record.js";
export { migrate, type State, type StoredState, type SyncKind } from "../sync/run/state.js";
export { type Item, isPush } from "../sync/schedule/items.js";
export { inputOf, JOB_COMMAND, objectsOfInput, objectsOfSchedule, scheduleOf } from "../sync/schedule/objects.js";
export { runJob } from "../sync/schedule/start.js";
export { refuseOperatorOnly, type Sourced } from "../sync/sources/admission.js";
export { type ClusterView, viewOf } from "../sync/sources/cluster.js";
export { chosenAmong, spread } from "../sync/sources/selection.js";
export { type DeclaredNamespace, wasCreatedByOthers } from "../sync/tenant/namespace.js";
export { claimedIn } from "../sync/tenant/offboarding.js";
export { Engine, type EngineSettings, type Host } from "./engine.js";
export { identify } from "./identify.js";
export { type SyncLayout, syncLayoutOf } from "./kinds.js";
export { faultsOf, type Plan, type Prepared, type Step, untilAborted } from "./prepared.js";
export { cut, lineOfDone, linesOfDone, pastOf, previewOf, warningsOfSync } from "./preview.js";
export { namespacesOf, recordRun } from "./recording.js";
export { declarationOfItem, readInputs, runSchedule } from "./scheduled-run.js";
export { claimOn, narrowed, previewRelease, refresh, release } from "./stored.js";
export { clearAmong, type Sync, type SyncOptions } from "./sync.js";
