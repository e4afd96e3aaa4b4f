// What PushSecret and ClusterPushSecret have in common.
import * as pulumi from "@pulumi/pulumi";
import type { DeclaredPushes } from "../../core/forms/declaration.js";
import { toPushes } from "../../core/forms/secrets.js";
import { invalid } from "../../core/schema/errors.js";
import { isPlaceholder, UNKNOWN } from "../../core/schema/parse.js";
import { clusterPushDeclaration, pushDeclaration } from "../../core/schema/push-secret.js";
import { isPlainObject } from "../../core/schema/shapes.js";
import type { SyncedSecret } from "../engines/engine.js";
import { unwrap } from "../inputs/unwrap.js";
import { declare } from "./declare.js";
import { showPush } from "./declared-input.js";
import type { Store } from "./store.js";

/** A Secret that the program declares. */
export interface PushSource extends Pick<SyncedSecret, "secretName"> {
  /** Where it has one. */
  readonly namespace?: pulumi.Output<string>;
  /** Unknown in a preview that will change the Secret. */
  readonly revision?: pulumi.Output<string>;
}

interface PushArgs {
  store: Store | Store[];
  secret?: PushSource | pulumi.Input<string | undefined>;
  namespace?: pulumi.Input<string | undefined>;
  values?: unknown;
}

/** An Output answers to any name, so it is told by what it is. */
const isSource = (secret: PushArgs["secret"]): secret is PushSource =>
  typeof secret === "object" && (pulumi.Resource.isInstance(secret) || isPlainObject(secret)) && "secretName" in secret;

export function declarePush(
  parent: pulumi.ComponentResource,
  name: string,
  label: string,
  args: PushArgs,
  kind: "PushSecret" | "ClusterPushSecret",
): void {
  const isCluster = kind === "ClusterPushSecret";
  const { store: given, secret, values, ...rest } = args;
  const [store, ...otherStores] = [given].flat();
  const source = isSource(secret) ? secret : undefined;
  const place = source?.namespace && !isCluster ? { namespace: rest.namespace ?? source.namespace } : {};
  let [isSourcePending, sourceNamespace]: [boolean, unknown] = [false, undefined];
  const afterSource = unwrap([source?.revision, source?.namespace]).then(({ value }) => {
    const [revision, namespace] = value as unknown[];
    [isSourcePending, sourceNamespace] = [revision === UNKNOWN, namespace];
    return source?.secretName ?? secret;
  });

  const { engine, child } = declare(
    {
      parent,
      name,
      label,
      store,
      otherStores,
      form: { ...rest, ...place, secret: afterSource },
      unshown: values === undefined ? undefined : { values },
      schema: isCluster ? clusterPushDeclaration : pushDeclaration,
    },
    {
      make(form, { stores, ...context }): DeclaredPushes {
        const { push, ...rest } = toPushes(kind, form, { ...context, defaultName: name }, stores);
        const { namespace } = push.metadata;
        if (
          !isCluster &&
          typeof sourceNamespace === "string" &&
          sourceNamespace !== namespace &&
          !isPlaceholder(namespace)
        )
          throw invalid(`the Secret is in "${sourceNamespace}"`, "Leave it out", "namespace");
        return { ...rest, push: { ...push, isSourcePending } };
      },
      show: ({ push, selection }) => [showPush(push, selection)],
    },
  );
  engine.driver.add(kind, child);
}
