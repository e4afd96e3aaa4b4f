// Answers Terraform's calls: bytes into attributes, attributes into the work, and the result into bytes.

import { jsonOf } from "../../core/net/http.js";
import { Stores } from "./declaring.js";
import { Diagnostics } from "./diagnostics.js";
import { charts } from "./platform.js";
import { decodeRequest, encodeResponse, type Request } from "./protocol/messages.js";
import type { Method } from "./protocol/methods.js";
import { type Attributes, compact, decodeValue, encodeValue, isWhollyKnown } from "./protocol/values.js";
import { importResource, moveResource } from "./resources/importing.js";
import { type Call, Lifecycle, type Result } from "./resources/lifecycle.js";
import { decodePrivate, encodePrivate, lasting } from "./resources/private.js";
import { ephemeralSecret, existingStore, manifests } from "./resources/read-only.js";
import { Run } from "./run.js";
import {
  type Block,
  DATA_SOURCES,
  EPHEMERAL_RESOURCES,
  PROVIDER,
  RESOURCES,
  type ResourceType,
} from "./schema/blocks.js";

const run = new Run();
const stores = new Stores(run);
const lifecycle = new Lifecycle(run, stores);

const jsonIn = ({ rawState }: Request): Attributes =>
  jsonOf<Attributes>(Buffer.from(rawState?.json ?? []).toString()) ?? {};

async function readDataSource({ type, config = {}, diagnostics }: Call): Promise<Result> {
  const readers: Record<string, () => Promise<Attributes> | Attributes> = {
    externalsecrets_manifests: () => manifests(config, run, diagnostics),
    externalsecrets_charts: () => charts(config, diagnostics),
    externalsecrets_store: () => (isWhollyKnown(config) ? existingStore(config) : config),
  } satisfies Record<keyof typeof DATA_SOURCES, unknown>;
  return { state: await readers[type]?.() };
}

type Handler = [
  blocks: Record<string, Block> | undefined,
  handle: (call: Call, request: Request) => Promise<Result | undefined> | Result | undefined,
];

const HANDLERS: Record<Exclude<Method, "GetProviderSchema">, Handler> = {
  ValidateProviderConfig: [undefined, ({ config = {} }) => void run.validate(config)],
  ConfigureProvider: [undefined, ({ config = {} }) => void run.configure(config)],
  ValidateResourceConfig: [RESOURCES, (call) => lifecycle.validate(call).then(() => undefined)],
  // Until the provider is configured, reading either only checks it.
  ValidateDataResourceConfig: [DATA_SOURCES, (call) => (run.settings ? undefined : readDataSource(call))],
  ValidateEphemeralResourceConfig: [
    EPHEMERAL_RESOURCES,
    ({ config = {} }) => (run.settings ? undefined : ephemeralSecret(config, run, stores).then(() => undefined)),
  ],
  UpgradeResourceState: [
    RESOURCES,
    ({ type }, request) => ({ state: compact(RESOURCES[type].shape, jsonIn(request)) as Attributes }),
  ],
  ReadResource: [RESOURCES, (call) => lifecycle.refresh(call)],
  PlanResourceChange: [RESOURCES, (call) => lifecycle.plan(call)],
  ApplyResourceChange: [RESOURCES, (call) => lifecycle.apply(call)],
  ImportResourceState: [RESOURCES, (call, { id = "" }) => importResource(call, id, run)],
  MoveResourceState: [RESOURCES, (call, request) => moveResource(call, request.sourceType ?? "", jsonIn(request))],
  ReadDataSource: [DATA_SOURCES, readDataSource],
  OpenEphemeralResource: [
    EPHEMERAL_RESOURCES,
    async ({ config = {} }) => ({ state: await ephemeralSecret(config, run, stores) }),
  ],
  CloseEphemeralResource: [undefined, () => undefined],
  StopProvider: [undefined, () => void run.stop()],
};

export async function answer(method: keyof typeof HANDLERS, bytes: Uint8Array): Promise<Uint8Array> {
  const request = decodeRequest(method, bytes);
  const [blocks, handle] = HANDLERS[method];
  const { shape } = blocks?.[request.typeName] ?? PROVIDER;
  const [prior, config] = [decodeValue(shape, request.prior), decodeValue(shape, request.config)];
  const diagnostics = new Diagnostics(shape, config);
  // After a failure that wrote nothing, the resource stays as it was.
  let [result, own]: [Result | undefined, Uint8Array | undefined] = [{ state: prior }, request.private];
  try {
    const call = {
      type: request.typeName as ResourceType,
      prior,
      config,
      own: decodePrivate(request.private),
      diagnostics,
    };
    own = encodePrivate(lasting(call.own));
    result = await handle(call, request);
    own = result?.own && encodePrivate(result.own);
  } catch (error) {
    diagnostics.fail(error);
  }
  const resource = { typeName: request.typeName, state: encodeValue(shape, result?.state), private: own };
  return encodeResponse(method, {
    ...resource,
    imported: result?.state ? [resource] : [],
    diagnostics: diagnostics.all,
  });
}

export const shutDown = (): Promise<void> => run.close();
