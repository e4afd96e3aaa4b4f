// What both engines need where the program itself reads a manager or makes a value.
import * as pulumi from "@pulumi/pulumi";
import type { KubeApi } from "../../core/kube/api.js";
import type { DeclaredSecret } from "../../core/schema/external-secret.js";
import { NEW_IDENTITY_MS } from "../../core/schema/store.js";
import { viewOf } from "../../core/sync/cluster.js";
import { Logins } from "../../core/sync/direct/logins.js";
import type { DirectContext } from "../../core/sync/direct/secret-reconciler.js";
import { generatorUses } from "../../core/sync/generators.js";
import { LoginScope } from "../engines/login-scope.js";
import { currentRun } from "../run/run.js";
import { checkFormerSecrets } from "../state/plain-secrets.js";
import { earlierRecords } from "../state/synced-before.js";

export interface Contexts {
  loginScope: LoginScope;
  /** Throws where this stack's state shows that one of the Secrets cannot be taken safely. */
  forSecrets(api: KubeApi, secrets: DeclaredSecret[]): Promise<DirectContext>;
  forPush(api: KubeApi): Promise<DirectContext>;
}

export function contextsOf(engine: pulumi.Resource): Contexts {
  let connected: KubeApi;
  const cluster = viewOf(() => connected);
  const logins = new Logins(cluster, { patienceMs: pulumi.runtime.isDryRun() ? 0 : NEW_IDENTITY_MS });
  const { declarations } = currentRun(engine);
  // State is read only where it has something to say.
  const contextOf = async (api: KubeApi, needsState: boolean): Promise<DirectContext> => {
    connected = api;
    return {
      api,
      cluster,
      logins,
      declarations,
      earlier: needsState ? await earlierRecords(api.access.server) : undefined,
    };
  };
  return {
    loginScope: new LoginScope(engine, logins),
    async forSecrets(api, secrets) {
      await checkFormerSecrets(secrets, api);
      return contextOf(
        api,
        secrets.some(({ spec }) => generatorUses(spec).length > 0),
      );
    },
    forPush: (api) => contextOf(api, true),
  };
}
