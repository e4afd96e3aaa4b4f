// Terraform as a host of the shared suites. It edits the configuration as the manual says: a renamed block gets a
// `moved`, and a Secret that goes into or out of the set is first kept, then adopted.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Report, type Spec, type TestHost, vaultOf, type World } from "../hosts/world.js";
import type { RunOptions } from "../lab/processes.js";
import type { EngineName } from "../programs/parts.js";
import { type Tool, Workspace } from "./workspace.js";

/** The maps whose keys are the user's own. */
const OWN_KEYS = new Set(["data", "secrets", "matchLabels"]);

function spelt(value: unknown, hasOwnKeys = false): unknown {
  if (Array.isArray(value)) return value.map((item) => spelt(item));
  if (typeof value !== "object" || value === null) return value;
  const name = (key: string) => (hasOwnKeys ? key : key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [name(key), spelt(item, !hasOwnKeys && OWN_KEYS.has(key))]),
  );
}

const secretNameOf = (name: string, { target }: Spec) => ((target as Spec)?.name as string) ?? name;

function attributesOf(name: string, form: Spec) {
  const data = (form.data as Spec[])?.map(({ secretKey, remoteRef }) => [secretKey, remoteRef]);
  const target = form.target && { ...(form.target as Spec), name: undefined };
  return { ...form, target, name: secretNameOf(name, form), data: data && Object.fromEntries(data) };
}

interface Placed {
  name: string;
  /** What it writes. A merge is told from another by its sources. */
  identity: string;
  /** Undefined for a member of the set. */
  label?: string;
}

export class TerraformHost implements TestHost {
  engine: EngineName;
  owner: string;
  /** Meta-arguments of every block. */
  meta: Spec = {};
  options: RunOptions = {};
  /** Has its say on the configuration as it is written. */
  alter = (config: { provider: Spec; resource: Record<string, Record<string, Spec>> }): object => config;

  private placed: Placed[] = [];
  private world: World = {};
  private readonly moved: Spec[] = [];
  private count = 0;

  constructor(
    readonly workspace: Workspace,
    private readonly ns: string,
    engine: EngineName,
  ) {
    [this.engine, this.owner] = [engine, ns];
  }

  static open =
    (tool: Tool, engine: EngineName = "direct") =>
    async (ns: string) =>
      new TerraformHost(await Workspace.create(tool), ns, engine);

  get addresses() {
    const blocks = this.placed.map(({ label }) =>
      label ? `externalsecrets_secret.${label}` : "externalsecrets_secret_set.set",
    );
    return [...new Set(blocks), ...Object.keys(this.world.pushes ?? {}).map((name) => `externalsecrets_push.${name}`)];
  }

  /** Gives each declaration its place, and says which have gone into or out of the set: the new name, and the old. */
  private place({ secrets = {}, set = {} }: World) {
    const all = Object.entries({ ...secrets, ...set }).map(([name, form]) => {
      const sources = /Merge/.test(String((form.target as Spec)?.creationPolicy)) && [
        form.data,
        (form.generate as Spec)?.password,
      ];
      return { name, identity: JSON.stringify([secretNameOf(name, form), sources]) };
    });
    const crossing = new Map<string, string>();
    const placed = all.map(({ name, identity }): Placed => {
      const was =
        this.placed.find((one) => one.identity === identity) ??
        this.placed.find((one) => one.name === name && !all.some((other) => other.identity === one.identity));
      if (was && name in set !== !was.label) crossing.set(name, was.name);
      if (name in set) return { name, identity };
      const label = was?.label && was.name === name ? was.label : `${name}_${++this.count}`;
      if (was?.label && was.label !== label)
        this.moved.push({ from: `externalsecrets_secret.${was.label}`, to: `externalsecrets_secret.${label}` });
      return { name, identity, label };
    });
    return { placed, crossing };
  }

  /** `more` has further attributes, by declaration. */
  write(world = this.world, more: Record<string, Spec> = {}) {
    const { ns: namespace, placed, meta } = this;
    const { secrets = {}, readers = {}, set, fanOuts = {}, pushes = {}, stores = {} } = world;
    const each = <Form>(forms: Record<string, Form>, make: (name: string, form: Form) => [string, object]) =>
      Object.keys(forms).length > 0
        ? Object.fromEntries(
            Object.entries(forms)
              .map(([name, form]) => make(name, form))
              .map(([label, one]) => [label, { ...(spelt(one) as Spec), ...meta }]),
          )
        : undefined;
    const ref = (name = "main") => `\${externalsecrets_cluster_store.${name}.ref}`;
    const labelOf = (name: string) => placed.find((one) => one.name === name).label;
    const writersOf = (secret: string) =>
      Object.entries({ ...secrets, ...set }).flatMap(([name, form]) =>
        secretNameOf(name, form) !== secret
          ? []
          : labelOf(name)
            ? `externalsecrets_secret.${labelOf(name)}`
            : "externalsecrets_secret_set.set",
      );
    const members = Object.entries(set ?? {}).map(([name, form]) => [
      name,
      { ...attributesOf(name, form), ...more[name] },
    ]);
    const resource = {
      externalsecrets_cluster_store: each({ main: {}, ...stores }, (name, vault) => [
        name,
        { name: name === "main" ? namespace : `${namespace}-${name}`, ...vaultOf(namespace, vault) },
      ]),
      externalsecrets_secret: each(secrets, (name, form) => [
        labelOf(name),
        { store: ref(), namespace, ...attributesOf(name, form), ...more[name] },
      ]),
      externalsecrets_secret_set: each(set ? { set } : {}, () => [
        "set",
        { store: ref(), namespace, secrets: Object.fromEntries(members) },
      ]),
      externalsecrets_cluster_secret: each(fanOuts, (name, form) => [
        name,
        {
          store: ref(),
          clusterExternalSecretName: `${namespace}-${name}`,
          namespaceSelector: { matchLabels: { spread: namespace } },
          ...attributesOf(name, form),
        },
      ]),
      externalsecrets_push: each(pushes, (name, { store, data, ...form }) => {
        const targets = data.map(({ match }) => match as { secretKey: string; remoteRef: Spec });
        const entries = targets.map(({ secretKey, remoteRef: { remoteKey: key, property } }) => [
          secretKey,
          { key, property },
        ]);
        return [
          name,
          {
            name,
            namespace,
            store: ref(store),
            data: Object.fromEntries(entries),
            dependsOn: writersOf(form.secret),
            ...form,
          },
        ];
      }),
    };
    const dependsOn = Object.keys(pushes).map((name) => `externalsecrets_push.${name}`);
    const reading = each(readers, (name, form) => [
      name,
      { store: ref(), namespace, dependsOn, ...attributesOf(name, form) },
    ]);
    if (reading) resource.externalsecrets_secret = { ...resource.externalsecrets_secret, ...reading };
    const provider = { externalsecrets: { engine: this.engine, owner: this.owner } };
    return this.workspace.write(
      JSON.stringify(
        {
          ...this.alter({ provider, resource }),
          moved: this.moved.length > 0 ? this.moved : undefined,
        },
        null,
        1,
      ),
      "main.tf.json",
    );
  }

  private async run(...args: string[]): Promise<Report> {
    const { code, said } = await this.workspace.run(args, {
      ...this.options,
      env: { TF_LOG_PROVIDER: "info", ...this.options.env },
    });
    // As the other hosts word a field and a store.
    const text = said
      .replaceAll("on_existing", "onExisting")
      .replaceAll("rotate_after", "rotateAfter")
      .replaceAll("keep_in", "keepIn")
      .replaceAll("externalsecrets_cluster_store", "ClusterSecretStore");
    return { text, isFine: code === 0 && !(args[0] === "plan" && said.includes("will fail here")) };
  }

  /** Brings the configuration to this world, with the applies that a move into or out of the set needs first. */
  async edit(world: World) {
    const moves = this.moved.length;
    const { placed, crossing } = this.place(world);
    const all = (names: Iterable<string>, more: Spec) => Object.fromEntries([...names].map((name) => [name, more]));
    if (crossing.size > 0) {
      const later = this.moved.splice(moves);
      await this.write(this.world, all(crossing.values(), { keepOnDestroy: true })).apply();
      this.moved.push(...later);
    }
    [this.placed, this.world] = [placed, world];
    if (crossing.size > 0) await this.write(world, all(crossing.keys(), { onExisting: "adopt" })).apply();
    this.write();
  }

  forget() {
    rmSync(join(this.workspace.folder, "terraform.tfstate"));
  }

  async plan(world: World) {
    await this.edit(world);
    return this.run("plan");
  }

  async apply(world: World) {
    await this.edit(world);
    return this.run("apply", "-auto-approve");
  }
}
