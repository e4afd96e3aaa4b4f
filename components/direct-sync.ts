import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { ENGINE_IDENTITY } from "../core/backends/kubernetes/index.js";
import { syntaxChecks } from "../core/content/check.js";
import { within } from "../core/schema/errors.js";
import { refuseOperatorOnly } from "../core/sync/admission.js";
import { viewOf } from "../core/sync/cluster.js";
import { Logins } from "../core/sync/direct/logins.js";
import { SecretReconciler } from "../core/sync/direct/secret-reconciler.js";
import { directBackend } from "../core/sync/stores.js";
import { type Connection, connect, declarationsOfRun, readConfigMap } from "../runtime/connection.js";
import { clusterFields, type Driver, Engine } from "../runtime/engine.js";
import { type Inputs, parseArgs } from "../runtime/inputs.js";
import { applyObject, kubernetesProvider } from "../runtime/kubernetes.js";
import { LoginScope } from "../runtime/login-scope.js";
import { reportAs } from "../runtime/report.js";
import { addSyncResource } from "../runtime/sync-resource.js";

const schema = z.strictObject(clusterFields);

export interface DirectSyncArgs extends Inputs<z.input<typeof schema>> {}

/** The engine for clusters without External Secrets Operator: `pulumi up` reads the manager and writes the Secret. */
export class DirectSync extends Engine {
  /** @internal */
  readonly driver: Driver;

  constructor(name: string, args: DirectSyncArgs = {}, opts?: pulumi.ComponentResourceOptions) {
    // Not `args`: what is passed here reaches state.
    super("external-secrets:index:DirectSync", name, {}, opts);

    let connected: Connection | undefined;
    const connection = parseArgs(this, `DirectSync "${name}"`, schema, args, (given) => {
      connected = connect(given);
      return connected;
    }).resolved;
    const cluster = viewOf(() => (connected as Connection).api());
    const logins = new Logins(cluster);
    const loginScope = new LoginScope(this, logins);
    const declarations = declarationsOfRun(this);

    const provider = kubernetesProvider(this, name, args);

    this.driver = {
      addObject: (object) => applyObject(provider(), object),
      readOwnSecrets: () => ({ authRef: ENGINE_IDENTITY }),
      readConfigMap: (ref) => readConfigMap(connection, ref),
      addStore: (_, { parent, label, declared }) =>
        pulumi.output(
          declared.then(({ value }) => void (value && reportAs(parent, label, () => directBackend(value)))),
        ),
      addSecrets: (child, isSet) =>
        addSyncResource(
          { ...child, dependsOn: child.dependsOn?.then((stores) => [...stores, this]) },
          {
            kind: "Secret",
            isSet,
            connection,
            loginScope,
            check(all) {
              for (const { secret } of all) {
                within({ resource: secret.resource }, () => {
                  refuseOperatorOnly(secret.spec);
                  for (const { check } of syntaxChecks(secret.spec)) check();
                });
              }
            },
            reconcilers: (all, api) =>
              all.map((one) => new SecretReconciler(one, { api, cluster, logins, declarations })),
          },
        ),
    };
    this.registerOutputs({});
  }
}
