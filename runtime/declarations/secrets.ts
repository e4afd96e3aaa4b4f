// What every component that declares Secrets has in common.

import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import type { Sourced } from "../../core/engine/seam.js";
import { expectedKeys } from "../../core/forms/secrets.js";
import { idOf } from "../../core/kube/objects.js";
import type { DeclarationContext } from "../../core/schema/declaration.js";
import { invalid } from "../../core/schema/errors.js";
import { type DeclaredSecret, targetName } from "../../core/schema/external-secret.js";
import { lazy } from "../../core/schema/lazy.js";
import type { Added, SyncedSecret } from "../engines/engine.js";
import { reportAs } from "../inputs/messages.js";
import { outputOf, withLazy } from "../inputs/outputs.js";
import { isMocked } from "../run/run.js";
import { type Declaring, declare } from "./declare.js";
import { showSecret } from "./declared-input.js";

export interface DeclaringSecrets<S extends z.ZodType> extends Declaring<S> {
  toSecrets(form: z.output<S>, context: Omit<DeclarationContext, "defaultName">): DeclaredSecret[];
  isSet?: boolean;
}

/** One Secret of a set, once it is synced. */
export interface SecretStatus {
  /** The Secret's name. */
  secretName: string;
  /** The names of the keys that its declaration writes, sorted. */
  keys: string[];
  /** Changes when the content does. */
  revision: string;
}

export interface DeclaredSecrets {
  /** Resolves once Pulumi is done with every Secret. */
  done: pulumi.Output<unknown>;
  /** By "namespace/name". */
  all(): pulumi.Output<Record<string, SecretStatus>>;
  /** The namespace is needed only where the name is in several. */
  named(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret;
  one(pick: (secrets: DeclaredSecret[]) => pulumi.Input<number>): SyncedSecret & { namespace: pulumi.Output<string> };
}

function indexIn(secrets: DeclaredSecret[], name: string, namespace: string | undefined): number {
  const isMeant = (secret: DeclaredSecret): boolean =>
    targetName(secret) === name && (namespace ?? secret.metadata.namespace) === secret.metadata.namespace;
  const index = secrets.findIndex(isMeant);
  if (index < 0)
    throw invalid(`it has no Secret "${name}"${namespace ? ` in "${namespace}"` : ""}`, "Correct the call to secret()");
  if (index !== secrets.findLastIndex(isMeant))
    throw invalid(`Secret "${name}" is in several namespaces`, "Pass one to secret()");
  return index;
}

export function declareSecrets<S extends z.ZodType>(declaring: DeclaringSecrets<S>): DeclaredSecrets {
  const { parent, label } = declaring;
  const { engine, child } = declare(declaring, {
    make: (form, { stores, ...context }): Sourced[] =>
      declaring.toSecrets(form, context).map((secret) => ({ secret, stores })),
    show: (all) => all.map(({ secret }) => showSecret(secret)),
  });
  const { declared } = child;
  const synced = engine.driver.add(declaring.isSet ? "SecretSet" : "ExternalSecret", child);
  const statusOf = (index: number): ReturnType<Added["statusOf"]> =>
    isMocked() ? { keys: expectedKeys(secrets[index] as DeclaredSecret), revision: "0" } : synced.statusOf(index);
  let secrets: DeclaredSecret[] = [];
  // The declarations stay out of the Output, which would copy them.
  const known = declared.then(
    ({ value, isKnown }) => {
      secrets = value?.map(({ secret }) => secret) ?? [];
      return isKnown || undefined;
    },
    () => undefined,
  );
  const done = lazy(() => pulumi.all([synced.done, outputOf(known)]));

  const result: DeclaredSecrets = {
    get done() {
      return done();
    },
    named(wanted, namespace) {
      const place = pulumi.all([wanted, namespace]);
      return result.one((all) => place.apply((parts) => reportAs(parent, label, () => indexIn(all, ...parts))));
    },
    all: () =>
      done().apply(() => {
        const entries = secrets.map((secret, index) => {
          const [secretName, status] = [targetName(secret), statusOf(index)];
          const entry = pulumi.Output.isInstance(status)
            ? status.apply((one) => ({ secretName, ...one }))
            : { secretName, ...status };
          return [idOf({ ...secret.metadata, name: secretName }), entry] as const;
        });
        return pulumi.output(Object.fromEntries(entries)) as pulumi.Output<Record<string, SecretStatus>>;
      }),
    one(pick) {
      const index = lazy(() => done().apply(() => pulumi.output(pick(secrets))));
      const status = lazy(() => index().apply((at) => pulumi.output(statusOf(at))));
      const secretName = (at: number): pulumi.Output<string> => {
        const declaredName = targetName(secrets[at] as DeclaredSecret);
        return synced.isSkipped?.()
          ? status().apply((one) => one.secretName ?? declaredName)
          : pulumi.output(declaredName);
      };
      return withLazy(
        {},
        {
          secretName: () => index().apply(secretName),
          namespace: () => index().apply((at) => (secrets[at] as DeclaredSecret).metadata.namespace),
          keys: () => status().apply(({ keys }) => keys),
          revision: () => status().apply(({ revision }) => revision),
        },
      );
    },
  };
  return result;
}
