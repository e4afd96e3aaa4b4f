// Answers Terraform's calls: bytes into attributes, attributes into the work, and the result into bytes.

import { Diagnostics } from "./diagnostics.js";
import { charts } from "./platform.js";
import { decodeRequest, encodeResponse, type Request } from "./protocol/messages.js";
import type { Method } from "./protocol/methods.js";
import { type Attributes, decodeValue, encodeValue, isWhollyKnown } from "./protocol/values.js";
import { applyResource } from "./resources/apply.js";
import { type Call, type Result, Walk } from "./resources/call.js";
import { validateCall } from "./resources/enter.js";
import { identityOfState, idOfIdentity } from "./resources/identity.js";
import { importResource, moveResource } from "./resources/importing.js";
import { planResource } from "./resources/plan.js";
import { decodePrivate, encodePrivate, lasting } from "./resources/private.js";
import { ephemeralSecret, existingStore, manifests } from "./resources/read-only.js";
import { refreshResource } from "./resources/refresh.js";
import { stateIn, upgraded } from "./resources/upgrade.js";
import { Run } from "./run.js";
import {
  type Block,
  DATA_SOURCES,
  EPHEMERAL_RESOURCES,
  PROVIDER,
  RESOURCES,
  type ResourceType,
} from "./schema/blocks.js";

let walk = new Walk(new Run());

/** `terraform test` keeps one process for all its walks, and configures it for each. */
async function configure(config: Attributes): Promise<undefined> {
  await walk.run.close();
  walk = new Walk(new Run());
  walk.run.configure(config);
}

async function readDataSource({ type, config = {}, diagnostics }: Call): Promise<Result> {
  const readers: Record<string, () => Promise<Attributes> | Attributes> = {
    externalsecrets_manifests: () => manifests(config, walk.run, diagnostics),
    externalsecrets_charts: () => charts(config, diagnostics),
    externalsecrets_store: () => (isWhollyKnown(config) ? existingStore(config, walk.run) : config),
  } satisfies Record<keyof typeof DATA_SOURCES, unknown>;
  return { state: await readers[type]?.() };
}

type Handler = [
  blocks: Record<string, Block> | undefined,
  handle: (call: Call, request: Request) => Promise<Result | undefined> | Result | undefined,
];

const HANDLERS: Record<Exclude<Method, "GetProviderSchema" | "GetResourceIdentitySchemas">, Handler> = {
  ValidateProviderConfig: [undefined, ({ config = {} }) => void walk.run.validate(config)],
  ConfigureProvider: [undefined, ({ config = {} }) => configure(config)],
  ValidateResourceConfig: [RESOURCES, (call) => validateCall(call, walk)],
  // Until the provider is configured, reading either only checks it.
  ValidateDataResourceConfig: [DATA_SOURCES, (call) => (walk.run.settings ? undefined : readDataSource(call))],
  ValidateEphemeralResourceConfig: [
    EPHEMERAL_RESOURCES,
    ({ config = {} }) => (walk.run.settings ? undefined : ephemeralSecret(config, walk).then(() => undefined)),
  ],
  UpgradeResourceState: [RESOURCES, ({ type }, request) => ({ state: upgraded(type, request) })],
  UpgradeResourceIdentity: [RESOURCES, (_, request) => ({ state: { id: idOfIdentity(request) } })],
  ReadResource: [RESOURCES, (call) => refreshResource(call, walk)],
  PlanResourceChange: [RESOURCES, (call) => planResource(call, walk)],
  ApplyResourceChange: [RESOURCES, (call) => applyResource(call, walk)],
  ImportResourceState: [
    RESOURCES,
    (call, request) => importResource(call, request.id || idOfIdentity(request), walk.run),
  ],
  MoveResourceState: [RESOURCES, (call, request) => moveResource(call, request.sourceType ?? "", stateIn(request))],
  ReadDataSource: [DATA_SOURCES, readDataSource],
  OpenEphemeralResource: [
    EPHEMERAL_RESOURCES,
    async ({ config = {} }) => ({ state: await ephemeralSecret(config, walk) }),
  ],
  CloseEphemeralResource: [undefined, () => undefined],
  StopProvider: [undefined, () => void stop()],
};

export async function answer(method: keyof typeof HANDLERS, bytes: Uint8Array): Promise<Uint8Array> {
  const request = decodeRequest(method, bytes);
  const [blocks, handle] = HANDLERS[method];
  const { shape } = blocks?.[request.typeName] ?? PROVIDER;
  const [prior, config, planned] = [request.prior, request.config, request.planned].map((one) =>
    decodeValue(shape, one),
  );
  const diagnostics = new Diagnostics(shape, config);
  // After a failure that wrote nothing, the resource stays as it was.
  let [result, stored]: [Result | undefined, Uint8Array | undefined] = [{ state: prior }, request.private];
  try {
    const type = request.typeName as ResourceType;
    const call = {
      type,
      prior,
      config,
      planned,
      stored: decodePrivate(request.private, prior !== undefined),
      diagnostics,
    };
    stored = encodePrivate(lasting(call.stored));
    result = await handle(call, request);
    stored = result?.stored && encodePrivate(result.stored);
  } catch (error) {
    diagnostics.fail(error);
  }
  const { typeName } = request;
  const resource = {
    typeName,
    state: encodeValue(shape, result?.state),
    private: stored,
    identity: identityOfState(typeName, result?.state),
  };
  return encodeResponse(method, {
    ...resource,
    imported: result?.state ? [resource] : [],
    diagnostics: diagnostics.all,
  });
}

export const stop = (): void => walk.run.stop();
export const shutDown = (): Promise<void> => walk.run.close();
