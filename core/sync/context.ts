import type { Generated } from "../generators/generator.js";
import type { Objects } from "../kube/api.js";
import type { DeclaredGenerator } from "../schema/generator.js";
import type { ClusterView } from "./cluster.js";
import type { Declarations } from "./declarations.js";
import type { Logins } from "./direct/logins.js";
import type { Earlier } from "./earlier.js";

export interface DirectContext {
  api: Objects;
  cluster: ClusterView;
  logins: Logins;
  declarations: Declarations;
  /** Set where what is "written" is thrown away, so that no read may have an effect. */
  isRehearsal?: boolean;
  /** A manager that is down leaves what has not changed as it is. */
  keepsLastSynced?: boolean;
  earlier?: Earlier;
  /** Set on the operator engine. It runs a generator that asks a server. */
  askController?(declared: DeclaredGenerator, namespace: string): Promise<Generated>;
}
