// The least that a host with state must do, straight on core/engine.

import type { Declaration, EngineName, Synced, SyncKind } from "../../core/engine/declaration.js";
import { Declarations, Engine } from "../../core/engine/engine.js";
import { fanOutSettings, secretSettings, setSettings, toFanOut, toPushes, toSecret } from "../../core/engine/forms.js";
import { previewOf } from "../../core/engine/preview.js";
import { clusterSecretStoreSettings, toStore } from "../../core/engine/store-forms.js";
import { release } from "../../core/engine/stored.js";
import type { Sync } from "../../core/engine/sync.js";
import { KubeApi } from "../../core/kube/api.js";
import { loadAccess } from "../../core/kube/kubeconfig.js";
import { describe } from "../../core/kube/objects.js";
import { within } from "../../core/schema/errors.js";
import { operatorSettings } from "../../core/schema/operator.js";
import { parse } from "../../core/schema/parse.js";
import { pushDeclaration } from "../../core/schema/push-secret.js";
import { toDeclaredSecrets } from "../../core/schema/secret-set.js";
import { unique } from "../support/cluster.js";
import { type Report, type TestHost, vaultOf, type World } from "./world.js";

export class SeamHost implements TestHost {
  private readonly api = new KubeApi(loadAccess({}));
  /** By the declaration's label. */
  private readonly state = new Map<string, Synced & { id: string; kind: SyncKind }>();

  constructor(
    private readonly ns: string,
    private readonly engineName: EngineName = "direct",
  ) {}

  /** In the order in which they are applied. */
  protected declarationsOf({ secrets = {}, set, fanOuts = {}, pushes = {}, stores: more = {} }: World) {
    const { ns } = this;
    const storeOf = (name: string, vault = {}) =>
      toStore(
        "ClusterSecretStore",
        `ClusterSecretStore "${name}"`,
        name,
        parse(clusterSecretStoreSettings, { provider: vaultOf(ns, vault) }),
      );
    const stores = [storeOf(ns), ...Object.entries(more).map(([name, vault]) => storeOf(`${ns}-${name}`, vault))];
    const all = new Map<string, Declaration>(
      stores.map((value) => [value.resource, { kind: "ClusterSecretStore", value }]),
    );
    const add = (kind, forms: object, make) => {
      for (const [defaultName, form] of Object.entries(forms)) {
        const resource = `${kind} "${defaultName}"`;
        const around = { resource, defaultName, store: { name: ns, kind: "ClusterSecretStore" } };
        all.set(resource, { kind, value: within({ resource }, () => make(form, around)) });
      }
    };
    const sourced = (secret) => ({ secret, stores });
    add("ExternalSecret", secrets, (form, around) => [
      sourced(toSecret(parse(secretSettings, { namespace: ns, ...form }), around)),
    ]);
    add("SecretSet", set ? { set } : {}, (members, around) =>
      toDeclaredSecrets(parse(setSettings, { namespace: ns, secrets: members }), around, toSecret).map(sourced),
    );
    add("ClusterExternalSecret", fanOuts, (form, around) => {
      const chosen = {
        namespaceSelector: { matchLabels: { spread: ns } },
        clusterExternalSecretName: `${ns}-${around.defaultName}`,
      };
      const fanOut = toFanOut(parse(fanOutSettings, { ...chosen, ...form }), around);
      return { ...fanOut, each: sourced(fanOut.each) };
    });
    add("PushSecret", pushes, ({ store, ...form }, around) =>
      toPushes("PushSecret", parse(pushDeclaration, { namespace: ns, ...form }), around, [
        stores.find(({ name }) => name === `${ns}-${store}`) ?? stores[0],
      ]),
    );
    return all;
  }

  private async run(world: World, isPlan: boolean): Promise<Report> {
    const operator = { value: parse(operatorSettings, { install: false, namespace: this.ns }), isKnown: true };
    const recorded = async () => new Map([...this.state.values()].flatMap(({ objects }) => Object.entries(objects)));
    const engine = new Engine(
      { api: () => this.api, operator: this.engineName === "operator" ? operator : undefined },
      { declarations: new Declarations(), recorded },
    );
    const [lines, errors, syncs] = [[] as string[], [] as string[], new Map<string, Sync>()];
    try {
      for (const [label, declaration] of this.declarationsOf(world)) {
        lines.push(...engine.check(declaration));
        syncs.set(label, await engine.declare(declaration));
      }
    } catch (error) {
      return { text: error.message, isFine: false };
    }
    for (const [resource, sync] of syncs) {
      const prior = this.state.get(resource);
      const owner = { id: prior?.id ?? unique("id"), stack: `stack test/${this.ns}`, resource };
      await sync.read();
      await sync.succeed(prior?.objects);
      const plan = sync.plan(owner, prior);
      if (isPlan) {
        const { changes, warnings, tolerated, faults } = previewOf(sync, plan, resource, prior);
        lines.push(...changes, ...warnings);
        errors.push(...[...tolerated, ...faults].map(({ message }) => message));
      } else if (plan.changes) {
        const { state, steps, error } = await sync.apply(owner, prior);
        lines.push(...steps.flatMap(({ change }) => change ?? []), ...sync.warnings);
        if (error) errors.push(error);
        // A leaver stays in state until it is released.
        if (state)
          this.state.set(resource, {
            ...state,
            objects: { ...prior?.objects, ...state.objects },
            id: owner.id,
            kind: sync.settings.kind,
          });
      } else lines.push(...sync.warnings);
    }
    if (!isPlan && errors.length === 0) errors.push(...(await this.releaseAll(syncs, lines)));
    lines.push(...(await engine.close()));
    return { text: [...lines, ...errors].join("\n"), isFine: errors.length === 0 };
  }

  private async releaseAll(syncs: Map<string, Sync>, _lines: string[]) {
    const declared = new Set([...syncs.values()].flatMap(({ declares }) => declares.map(describe)));
    const proof = { require: () => undefined, declares: (ref) => declared.has(describe(ref)) };
    const errors: string[] = [];
    for (const [label, { id: claimId, kind, objects }] of [...this.state].reverse()) {
      const left = Object.entries(objects).filter(([id]) => !syncs.get(label)?.ids.includes(id));
      errors.push(
        ...(await release(this.api, { kind, claimId, objects: Object.fromEntries(left) }, proof)).map(
          ({ message }) => message,
        ),
      );
      for (const [id] of left) delete objects[id];
      if (!syncs.has(label)) this.state.delete(label);
    }
    return errors;
  }

  plan = (world: World) => this.run(world, true);
  apply = (world: World) => this.run(world, false);
}
