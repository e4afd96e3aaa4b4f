// The least that a host with state must do, straight on core/engine.

import { Engine } from "../../core/engine/engine.js";
import { previewOf } from "../../core/engine/preview.js";
import { narrowed, previewRelease, release } from "../../core/engine/stored.js";
import type { Sync } from "../../core/engine/sync.js";
import { type Declaration, type EngineName, spreadingOf } from "../../core/forms/declaration.js";
import { fanOutSettings, secretSettings, setSettings, toFanOut, toPushes, toSecret } from "../../core/forms/secrets.js";
import { clusterSecretStoreSettings, toStore } from "../../core/forms/stores.js";
import { KubeApi } from "../../core/kube/api.js";
import { loadAccess } from "../../core/kube/kubeconfig.js";
import { within } from "../../core/schema/errors.js";
import { operatorSettings } from "../../core/schema/operator.js";
import { parse } from "../../core/schema/parse.js";
import { pushDeclaration } from "../../core/schema/push-secret.js";
import { scheduleSettings } from "../../core/schema/schedule.js";
import { toDeclaredSecrets } from "../../core/schema/secret-set.js";
import type { Spreading } from "../../core/sync/claims/proof.js";
import { Graph } from "../../core/sync/run/graph.js";
import { Identities } from "../../core/sync/run/identity.js";
import type { State } from "../../core/sync/run/state.js";
import { scheduleOf } from "../../core/sync/schedule/objects.js";
import { unique } from "../support/cluster.js";
import { type Report, type TestHost, vaultOf, type World } from "./world.js";

export class SeamHost implements TestHost {
  private readonly api = new KubeApi(loadAccess({}));
  /** By the declaration's label. */
  private readonly state = new Map<string, State>();

  constructor(
    private readonly ns: string,
    private readonly engineName: EngineName = "direct",
  ) {}

  /** In the order in which they are applied. */
  protected declarationsOf({
    secrets = {},
    readers = {},
    set,
    fanOuts = {},
    pushes = {},
    stores: more = {},
    tenants = {},
  }: World) {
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
        const context = { resource, defaultName, store: { name: ns, kind: "ClusterSecretStore" } };
        all.set(resource, { kind, value: within({ resource }, () => make(form, context)) });
      }
    };
    add("Namespace", tenants, ({ onRemoval }, { resource, defaultName: name }) => ({
      resource,
      name,
      labels: { spread: ns },
      onRemoval,
    }));
    const sourced = (secret) => ({ secret, stores });
    const single = (form, context) => [sourced(toSecret(parse(secretSettings, { namespace: ns, ...form }), context))];
    add("ExternalSecret", secrets, single);
    add("SecretSet", set ? { set } : {}, (members, context) =>
      toDeclaredSecrets(parse(setSettings, { namespace: ns, secrets: members }), context, toSecret).map(sourced),
    );
    add("ClusterExternalSecret", fanOuts, (form, context) => {
      const chosen = {
        namespaceSelector: { matchLabels: { spread: ns } },
        clusterExternalSecretName: `${ns}-${context.defaultName}`,
      };
      const fanOut = toFanOut(parse(fanOutSettings, { ...chosen, ...form }), context);
      return { ...fanOut, each: sourced(fanOut.each) };
    });
    add("PushSecret", pushes, ({ store, ...form }, context) =>
      toPushes("PushSecret", parse(pushDeclaration, { namespace: ns, ...form }), context, [
        stores.find(({ name }) => name === `${ns}-${store}`) ?? stores[0],
      ]),
    );
    add("ExternalSecret", readers, single);
    return all;
  }

  private async run(world: World, isPlan: boolean): Promise<Report> {
    const operator = { value: parse(operatorSettings, { install: false, namespace: this.ns }), isKnown: true };
    const recorded = async () => [...this.state.values()];
    const engine = new Engine(
      {
        api: () => this.api,
        operator: this.engineName === "operator" ? operator : undefined,
        schedule: world.schedule && scheduleOf(parse(scheduleSettings, world.schedule), this.ns),
      },
      { graph: new Graph(), keepsState: true, recorded },
    );
    const [lines, errors, syncs] = [[] as string[], [] as string[], new Map<string, Sync>()];

    const fanOuts: Spreading[] = [];
    const take = async (resource: string, sync: Sync) => {
      const prior = this.state.get(resource);
      const owner = { id: prior?.claimId ?? unique("id"), stack: `stack test/${this.ns}`, resource };
      const prepared = await sync.prepare({ owner, state: prior });
      const plan = await prepared.review();
      if (isPlan) {
        const { changes, warnings, tolerated, faults } = previewOf(sync, plan, resource, prior);
        lines.push(...changes, ...warnings);
        errors.push(...[...tolerated, ...faults].map(({ message }) => message));
      } else if (plan.changes) {
        const { state, steps, error } = await prepared.apply();
        lines.push(...steps.flatMap(({ change }) => change ?? []), ...sync.warnings);
        if (error) errors.push(error);
        // What is removed stays in state until it is released.
        if (state) this.state.set(resource, { ...state, objects: { ...prior?.objects, ...state.objects } });
      } else lines.push(...sync.warnings);
    };
    const waiting: [string, Sync][] = [];
    try {
      for (const [resource, declaration] of this.declarationsOf(world)) {
        if (declaration.kind === "ClusterExternalSecret") fanOuts.push(spreadingOf(declaration.value));
        lines.push(...engine.check(declaration));
        const sync = await engine.declare(declaration);
        syncs.set(resource, sync);
        // A fan-out chooses its namespaces as it is declared.
        if (declaration.kind === "Namespace") await take(resource, sync);
        else waiting.push([resource, sync]);
      }
    } catch (error) {
      return { text: error.message, isFine: false };
    }
    for (const one of waiting) await take(...one);
    const evidence = {
      doubts: [],
      declared: Identities.of([...syncs.values()].flatMap(({ identities }) => identities)),
      fanOuts,
    };
    for (const [resource, state] of errors.length === 0 || isPlan ? [...this.state].reverse() : []) {
      const left = narrowed(state, (id) => !syncs.get(resource)?.ids.includes(id));
      if (syncs.has(resource) && Object.keys(left.objects).length === 0) continue;
      const removed = { ...left, isRecorded: state.isRecorded && !syncs.has(resource) };
      const access = { api: async () => this.api };
      if (isPlan) {
        lines.push(...(await previewRelease(removed, evidence, access)));
        continue;
      }
      const faults = await release(removed, evidence, access, { report: (text) => lines.push(text) });
      errors.push(...faults.map(({ message }) => message));
      if (syncs.has(resource))
        this.state.set(
          resource,
          narrowed(state, (id) => !(id in removed.objects)),
        );
      else this.state.delete(resource);
    }
    lines.push(...(await engine.close()));
    return { text: [...lines, ...errors].join("\n"), isFine: errors.length === 0 };
  }

  forget = () => this.state.clear();
  plan = (world: World) => this.run(world, true);
  apply = (world: World) => this.run(world, false);
}
