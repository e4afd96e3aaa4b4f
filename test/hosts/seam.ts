// The least that a host with state must do, straight on core/engine.

import { type Declaration, type EngineName, type SyncKind, spreadingOf } from "../../core/engine/declaration.js";
import { Declarations, Engine } from "../../core/engine/engine.js";
import { fanOutSettings, secretSettings, setSettings, toFanOut, toPushes, toSecret } from "../../core/engine/forms.js";
import { previewOf } from "../../core/engine/preview.js";
import { clusterSecretStoreSettings, toStore } from "../../core/engine/store-forms.js";
import { previewValues, release } from "../../core/engine/stored.js";
import type { Sync } from "../../core/engine/sync.js";
import { KubeApi } from "../../core/kube/api.js";
import { loadAccess } from "../../core/kube/kubeconfig.js";
import { describe } from "../../core/kube/objects.js";
import { within } from "../../core/schema/errors.js";
import { operatorSettings } from "../../core/schema/operator.js";
import { parse } from "../../core/schema/parse.js";
import { pushDeclaration } from "../../core/schema/push-secret.js";
import { toDeclaredSecrets } from "../../core/schema/secret-set.js";
import type { Synced } from "../../core/sync/earlier.js";
import type { Spreading } from "../../core/sync/proof.js";
import { kube } from "../lab/clients.js";
import { newNamespace, unique } from "../support/cluster.js";
import { label } from "../support/life.js";
import { type Report, type TestHost, vaultOf, type World } from "./world.js";

export class SeamHost implements TestHost {
  private readonly api = new KubeApi(loadAccess({}));
  /** By the declaration's label. */
  private readonly state = new Map<string, Synced & { id: string; kind: SyncKind }>();
  private readonly created = new Set<string>();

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
        const around = { resource, defaultName, store: { name: ns, kind: "ClusterSecretStore" } };
        all.set(resource, { kind, value: within({ resource }, () => make(form, around)) });
      }
    };
    add("Namespace", tenants, ({ onRemoval }, { resource, defaultName: name }) => ({
      resource,
      name,
      isCreatedByUs: this.created.has(name),
      labels: ["spread"],
      keep: onRemoval === "keep",
    }));
    const sourced = (secret) => ({ secret, stores });
    const single = (form, around) => [sourced(toSecret(parse(secretSettings, { namespace: ns, ...form }), around))];
    add("ExternalSecret", secrets, single);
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
    add("ExternalSecret", readers, single);
    return all;
  }

  private async run(world: World, isPlan: boolean): Promise<Report> {
    const operator = { value: parse(operatorSettings, { install: false, namespace: this.ns }), isKnown: true };
    const recorded = async () => [...this.state.values()];
    const engine = new Engine(
      { api: () => this.api, operator: this.engineName === "operator" ? operator : undefined },
      { declarations: new Declarations(), recorded },
    );
    const [lines, errors, syncs] = [[] as string[], [] as string[], new Map<string, Sync>()];
    // A host writes a tenant's namespace with its own Kubernetes provider.
    for (const name of isPlan ? [] : Object.keys(world.tenants ?? {})) {
      if (await kube("GET", `/api/v1/namespaces/${name}`)) await label(name, { spread: this.ns });
      else this.created.add(await newNamespace({ spread: this.ns }, name));
    }
    const fanOuts: Spreading[] = [];
    try {
      for (const [resource, declaration] of this.declarationsOf(world)) {
        if (declaration.kind === "ClusterExternalSecret") fanOuts.push(spreadingOf(declaration.value));
        lines.push(...engine.check(declaration));
        syncs.set(resource, await engine.declare(declaration));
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
    for (const [resource, { id: claimId, ...state }] of isPlan ? this.state : [])
      if (!syncs.has(resource)) lines.push(...(await previewValues(this.api, { ...state, claimId })));
    if (!isPlan && errors.length === 0) errors.push(...(await this.releaseAll(syncs, fanOuts, lines)));
    lines.push(...(await engine.close()));
    return { text: [...lines, ...errors].join("\n"), isFine: errors.length === 0 };
  }

  private async releaseAll(syncs: Map<string, Sync>, fanOuts: Spreading[], lines: string[]) {
    const declared = new Set([...syncs.values()].flatMap(({ declares }) => declares.map(describe)));
    const proof = {
      require: () => undefined,
      declares: (ref) => declared.has(describe(ref)),
      fanOuts,
      report: (text) => lines.push(text),
    };
    const errors: string[] = [];
    for (const [resource, { id: claimId, kind, objects }] of [...this.state].reverse()) {
      const left = Object.entries(objects).filter(([id]) => !syncs.get(resource)?.ids.includes(id));
      errors.push(
        ...(await release(this.api, { kind, claimId, objects: Object.fromEntries(left) }, proof)).map(
          ({ message }) => message,
        ),
      );
      for (const [id] of left) delete objects[id];
      if (!syncs.has(resource)) this.state.delete(resource);
    }
    return errors;
  }

  forget = () => this.state.clear();
  plan = (world: World) => this.run(world, true);
  apply = (world: World) => this.run(world, false);
}
