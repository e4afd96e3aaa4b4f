import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { ENGINE_IDENTITY } from "../backends/kubernetes/index.js";
import { directBackend } from "../backends/providers.js";
import { syntaxChecks } from "../render/check.js";
import { within } from "../spec/errors.js";
import { refuseOperatorOnly } from "../sync/admission.js";
import { viewOf } from "../sync/cluster.js";
import { Logins } from "../sync/logins.js";
import { SecretJob } from "../sync/secret-job.js";
import { type Connection, connect, declarationsOfRun, readConfigMap } from "./connection.js";
import { clusterFields, type Driver, Engine } from "./engine.js";
import { type Inputs, parseArgs } from "./inputs.js";
import { applyObject, kubernetesProvider } from "./kubernetes.js";
import { reportAs } from "./report.js";
import { Session } from "./session.js";
import { addUnit } from "./unit.js";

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
    const session = new Session(this, logins);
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
        addUnit(
          { ...child, dependsOn: child.dependsOn?.then((stores) => [...stores, this]) },
          {
            kind: "Secret",
            isSet,
            connection,
            session,
            check(all) {
              for (const { secret } of all) {
                within({ resource: secret.resource }, () => {
                  refuseOperatorOnly(secret.spec);
                  for (const { check } of syntaxChecks(secret.spec)) check();
                });
              }
            },
            jobs: (all, api) => all.map((one) => new SecretJob(one, { api, cluster, logins, declarations })),
          },
        ),
    };
    this.registerOutputs({});
  }
}
