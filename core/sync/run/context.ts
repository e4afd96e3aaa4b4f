import type { Generated } from "../../generators/generator.js";
import type { KubeApi, Objects } from "../../kube/api.js";
import type { DeclaredGenerator } from "../../schema/generator.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { ClusterView } from "../sources/cluster.js";
import type { Logins } from "../sources/logins.js";
import type { Graph } from "./graph.js";
import type { Recorded } from "./reconciler.js";

export interface DirectContext {
  api: Objects;
  cluster: ClusterView;
  logins: Logins;
  graph: Graph;
  /** Set where what is "written" is thrown away, so that no read may have an effect. */
  isRehearsal?: boolean;
  /** A manager that is down leaves what has not changed as it is. */
  keepsLastSynced?: boolean;
  /** Set for a schedule's job, which leaves a rotation by age to the next deployment. */
  isBetweenRuns?: boolean;
  /** What state has of the owner's pushes, under any declaration. */
  pushedBefore?: Recorded[];
  /** The time by which ages are judged. */
  now?: number;
  /** Set on the operator engine. It runs a generator that asks a server. */
  askController?(declared: DeclaredGenerator, namespace: string): Promise<Generated>;
}

/** How a step that has only state reaches what that names. Each is called only where it is needed. */
export interface Access {
  api(): Promise<KubeApi>;
  /** The stores of a push that deletes its values, or those that can end a Secret's leases. Each list is tried in turn, until one may log in. */
  stores?(): Promise<DeclaredStore[][]>;
  /** What may manage a login. Each is tried in turn. */
  credentials?(): Promise<string[]>;
  /** Set where the host deletes the whole declaration, and so knows that no successor is rolling out. */
  isLast?: boolean;
  /** Shares logins among the steps of a run. @default logins for this step alone */
  logins?: Logins;
}
