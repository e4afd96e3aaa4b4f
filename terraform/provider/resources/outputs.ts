// The computed attributes of each resource. A plan has as unknown only those that may change.

import { isDeepStrictEqual } from "node:util";
import type { Plan, Step, Sync } from "../../../core/engine/seam.js";
import { secretsIn } from "../../../core/forms/declaration.js";
import { certainKeys } from "../../../core/forms/secrets.js";
import { idOf, targetOf } from "../../../core/kube/objects.js";
import { type DeclaredSecret, generatorUses, targetName } from "../../../core/schema/external-secret.js";
import { PLACEHOLDER, UNKNOWN, valueAt } from "../../../core/schema/parse.js";
import { isPlainObject } from "../../../core/schema/shapes.js";
import { type Declaring, KINDS, refOfStore } from "../declaring.js";
import { type Attributes, compact } from "../protocol/values.js";
import { RESOURCES, type ResourceType } from "../schema/blocks.js";
import { plain, plainPrior } from "../schema/dynamic.js";
import type { Call, Entered } from "./call.js";
import { keyOfMember } from "./enter.js";

const idOfBlock = (name: unknown, namespace: unknown): unknown =>
  name === UNKNOWN || namespace === UNKNOWN
    ? UNKNOWN
    : idOf({ name, namespace } as { name: string; namespace?: string });

/** Those that follow from the attributes alone. */
export function declaredOutputs(type: ResourceType, config: Attributes, { storeNamespace }: Declaring): Attributes {
  const { name } = config;
  if (KINDS[type].endsWith("SecretStore"))
    return { id: idOfBlock(name, config.namespace), ref: refOfStore(type, config) };
  const namespace = config.namespace ?? storeNamespace ?? UNKNOWN;
  const outputs: Partial<Record<ResourceType, Attributes>> = {
    externalsecrets_credentials: { secret_name: name },
    externalsecrets_secret: { id: idOfBlock(name, namespace), namespace, secret_name: name },
    externalsecrets_secret_set: { id: "set" },
    externalsecrets_cluster_secret: { id: config.cluster_external_secret_name ?? name, secret_name: name },
    externalsecrets_push: { id: idOfBlock(name, namespace) },
    externalsecrets_cluster_push: { id: name },
  };
  return outputs[type] ?? {};
}

/** One Secret of a resource. */
interface Member {
  secret: DeclaredSecret;
  /** The engine's id for it. Undefined while an input is not known. */
  id?: string;
  /** Its outputs in state, under the same name. */
  before?: Attributes;
}

/** The outputs of a Secret or of a set, made from those of each Secret. Undefined for the other resources. */
function ofMembers(
  { type, prior }: Call,
  { value, sync }: Entered,
  outputsOf: (member: Member) => Attributes,
): Attributes | undefined {
  const secrets = value ? secretsIn(value).map(({ secret }) => secret) : [];
  const ofMember = (secret: DeclaredSecret, index: number, before: unknown): Attributes =>
    outputsOf({ secret, id: sync?.ids[index], before: before as Attributes | undefined });
  const targets = secrets.map((secret) => idOf(targetOf(secret)));
  if (type === "externalsecrets_secret")
    return secrets[0]
      ? ofMember(secrets[0], 0, prior)
      : { keys: UNKNOWN, revision: UNKNOWN, generations: UNKNOWN, restarts: UNKNOWN };
  if (type !== "externalsecrets_secret_set") return undefined;
  if (!value || targets.some((id) => id.includes(PLACEHOLDER))) return { synced: UNKNOWN };
  const entries = secrets.map((secret, index) => {
    const target = targets[index] as string;
    return [
      target,
      { secret_name: targetName(secret), ...ofMember(secret, index, valueAt(prior, ["synced", target])) },
    ];
  });
  return { synced: Object.fromEntries(entries) };
}

/** An edit of these changes no Secret's content. Where one of them gives a new Secret, that has no outputs yet. */
const BESIDE_CONTENT = [
  "labels",
  "annotations",
  "restart",
  "reload",
  "keep_on_destroy",
  "on_existing",
  "adopt_from",
  "timeouts",
  "namespace",
  "namespaces",
  "namespace_selector",
  "namespace_selectors",
  "secrets",
];

/** Says of a Secret whether the block's edit could change its content. */
function editsOf({ type, prior, config = {} }: Call): (secret: DeclaredSecret) => boolean {
  const { shape } = RESOURCES[type];
  const [now, before] = [plain(shape, compact(shape, config, true) as Attributes), plainPrior(shape, prior)];
  const isContent = ([name]: [string, unknown]): boolean =>
    !BESIDE_CONTENT.includes(name) && !shape.attributes[name]?.isComputed;
  const content = (attributes: unknown): unknown =>
    isPlainObject(attributes) ? Object.fromEntries(Object.entries(attributes).filter(isContent)) : attributes;
  const differs = (a: unknown, b: unknown): boolean => !isDeepStrictEqual(content(a), content(b));
  const isShared =
    differs(now, before) ||
    (type === "externalsecrets_secret" && (now.namespace ?? before.namespace) !== before.namespace);
  return (secret) =>
    isShared ||
    differs(valueAt(now, ["secrets", keyOfMember(secret)]), valueAt(before, ["secrets", keyOfMember(secret)]));
}

export function plannedOutputs(call: Call, entered: Entered, plan: Plan | undefined): Attributes {
  const {
    type,
    prior,
    stored: { found, current },
  } = call;
  const { sync, value } = entered;
  const [isEdited, followers] = [editsOf(call), sync?.followers];
  const steps = new Map(plan?.steps.map((step) => [step.id, step]));
  /** Whether the refresh has told all there is to tell of its content. */
  const isForeseen = ({ secret, id }: Member): boolean =>
    id !== undefined &&
    prior !== undefined &&
    found !== undefined &&
    current?.kind === sync?.settings.kind &&
    id in (current?.objects ?? {}) &&
    !followers?.has(id) &&
    !isEdited(secret);
  const ofSecrets = ofMembers(call, entered, (member) => {
    const { secret, id = "", before } = member;
    const [due, step] = [found?.due[id], steps.get(id)];
    const stays = isForeseen(member) && !due && before?.revision !== undefined;
    const keys = stays ? before?.keys : ((isForeseen(member) ? due?.keys : undefined) ?? (sync && certainKeys(secret)));
    // The one output that follows the plan itself: an apply that finds a value due which this did not is refused by Terraform.
    const mayGenerate = !before || !step || step.fault || step.generates;
    return {
      keys: keys ?? UNKNOWN,
      revision: stays ? before?.revision : UNKNOWN,
      generations:
        sync && generatorUses(secret.spec).length === 0 ? undefined : mayGenerate ? UNKNOWN : before.generations,
      restarts: sync && !secret.restart?.length ? undefined : stays ? before?.restarts : UNKNOWN,
    };
  });
  const ofProfile = type === "externalsecrets_ibm_trusted_profile" && {
    profile_id: (sync && found && !found.due.profile && prior?.profile_id) || UNKNOWN,
  };
  if (ofSecrets || type !== "externalsecrets_cluster_secret") return ofSecrets ?? { revision: UNKNOWN, ...ofProfile };
  const secret = value && secretsIn(value)[0]?.secret;
  const kept = sync?.ids.filter((id) => id in (current?.objects ?? {}));
  const stays = secret && kept?.length && kept.every((id) => isForeseen({ secret, id }) && !found?.due[id]);
  const mayGenerate = !prior || !plan || plan.steps.some(({ fault, generates }) => fault || generates);
  return {
    chosen_namespaces: UNKNOWN,
    revision: (stays && prior?.revision) || UNKNOWN,
    generations:
      sync && secret && generatorUses(secret.spec).length === 0 ? undefined : mayGenerate ? UNKNOWN : prior.generations,
  };
}

const counted = (before: unknown, isMore: boolean): string => String(Number(before ?? 0) + Number(isMore));
const chosenBy = (sync: Sync | undefined): string[] =>
  sync?.identities.flatMap(({ kind, namespace }) => (kind === "Secret" && namespace ? namespace : [])) ?? [];

export function appliedOutputs(call: Call, entered: Entered, steps: Step[]): Attributes {
  const {
    type,
    prior,
    stored: { current },
  } = call;
  const generated = new Set(steps.flatMap(({ id, generates }) => (generates ? id : [])));
  const ofSecrets = ofMembers(call, entered, ({ secret, id = "", before }) => {
    const status = entered.sync?.statuses.get(id);
    const revision = String(status?.revision ?? before?.revision ?? 0);
    return {
      keys: status?.keys ?? before?.keys ?? [],
      revision,
      generations: generatorUses(secret.spec).length > 0 ? counted(before?.generations, generated.has(id)) : undefined,
      restarts: secret.restart?.length
        ? counted(before?.restarts, revision !== (before?.revision ?? revision))
        : undefined,
    };
  });
  if (ofSecrets || type !== "externalsecrets_cluster_secret")
    return (
      ofSecrets ?? { revision: counted(prior?.revision, true), profile_id: entered.sync?.statuses.get("profile")?.uid }
    );
  const hasChanged = steps.some(
    ({ id, status }) => status && status.revision !== (current?.objects[id] ?? status).revision,
  );
  const generates =
    entered.value && secretsIn(entered.value).some(({ secret }) => generatorUses(secret.spec).length > 0);
  return {
    chosen_namespaces: chosenBy(entered.sync),
    revision: counted(prior?.revision, hasChanged || !prior?.revision),
    generations: generates ? counted(prior?.generations, generated.size > 0) : undefined,
  };
}

/** What a refresh knows better than the last apply, which had to keep to its plan. */
export function refreshedOutputs(call: Call, entered: Entered, plan: Plan): Attributes {
  if (call.type === "externalsecrets_cluster_secret" && !plan.changes)
    return { chosen_namespaces: chosenBy(entered.sync) };
  const ofSecrets = ofMembers(call, entered, ({ id = "", before = {} }) => {
    const { keys = before.keys, revision = before.revision } = entered.sync?.statuses.get(id) ?? {};
    return { keys, revision: String(revision), generations: before.generations, restarts: before.restarts };
  });
  return ofSecrets ?? {};
}

/** Terraform refuses a result that differs from anything its plan knew. */
export function filledIn(planned: unknown, actual: unknown): unknown {
  if (planned === UNKNOWN) return actual;
  if (!isPlainObject(planned)) return planned;
  return Object.fromEntries(
    Object.entries(planned).map(([name, one]) => [name, filledIn(one, valueAt(actual, [name]))]),
  );
}

/** Whether a Secret's revision is not the one that its plan had. */
export function isAhead(state: Attributes, actual: Attributes): boolean {
  const revisions = ({ synced, revision }: Attributes): unknown[] => [
    revision,
    ...Object.keys(actual.synced ?? {}).map((id) => valueAt(synced, [id, "revision"])),
  ];
  return !isDeepStrictEqual(revisions(state), revisions(actual));
}
