// Answers Terraform's calls: bytes into attributes, attributes into the work, and the result into bytes.

import { Diagnostics } from "./diagnostics.js";
import { charts } from "./platform.js";
import { decodeRequest, encodeResponse, type Request } from "./protocol/messages.js";
import type { Method } from "./protocol/methods.js";
import { type Attributes, decodeValue, encodeValue, isWhollyKnown } from "./protocol/values.js";
import { applyResource } from "./resources/apply.js";
import type { Call, Result } from "./resources/call.js";
import { validateCall } from "./resources/enter.js";
import { identityOfState, idOfIdentity } from "./resources/identity.js";
import { importResource, moveResource } from "./resources/importing.js";
import { planResource } from "./resources/plan.js";
import { decodePrivate, encodePrivate, lasting } from "./resources/private.js";
import { ephemeralSecret, existingStore, installation, manifests } from "./resources/read-only.js";
import { refreshResource } from "./resources/refresh.js";
import { stateIn, upgraded } from "./resources/upgrade.js";
import {
  type Block,
  DATA_SOURCES,
  EPHEMERAL_RESOURCES,
  PROVIDER,
  RESOURCES,
  type ResourceType,
} from "./schema/blocks.js";
import { Walks } from "./walks.js";
import { inputsOf, withholding } from "./withheld.js";

const walks = new Walks();

async function readDataSource({ type, config = {}, diagnostics }: Call): Promise<Result> {
  const readers: Record<string, () => Promise<Attributes> | Attributes> = {
    externalsecrets_manifests: () => manifests(config, walks.current.run, diagnostics),
    externalsecrets_charts: () => charts(config, diagnostics),
    externalsecrets_installation: () => installation(config, walks.current.run),
    externalsecrets_store: () => (isWhollyKnown(config) ? existingStore(config, walks.current.run) : config),
  } satisfies Record<keyof typeof DATA_SOURCES, unknown>;
  return { state: await readers[type]?.() };
}

type Handler = [
  blocks: Record<string, Block> | undefined,
  handle: (call: Call, request: Request) => Promise<Result | undefined> | Result | undefined,
];

const HANDLERS: Record<Exclude<Method, "GetProviderSchema" | "GetResourceIdentitySchemas">, Handler> = {
  ValidateProviderConfig: [undefined, ({ config = {} }) => void walks.current.run.validate(config)],
  ConfigureProvider: [undefined, ({ config = {} }) => void walks.begin(config)],
  ValidateResourceConfig: [RESOURCES, (call) => validateCall(call, walks.current)],
  // Until the provider is configured, reading either only checks it.
  ValidateDataResourceConfig: [DATA_SOURCES, (call) => (walks.current.run.settings ? undefined : readDataSource(call))],
  ValidateEphemeralResourceConfig: [
    EPHEMERAL_RESOURCES,
    ({ config = {} }) =>
      walks.current.run.settings ? undefined : ephemeralSecret(config, walks.current).then(() => undefined),
  ],
  UpgradeResourceState: [RESOURCES, ({ type }, request) => ({ state: upgraded(type, request) })],
  UpgradeResourceIdentity: [RESOURCES, (_, request) => ({ state: { id: idOfIdentity(request) } })],
  ReadResource: [RESOURCES, (call) => refreshResource(call, walks.of("refresh", call))],
  PlanResourceChange: [RESOURCES, (call) => planResource(call, walks.of("plan", call))],
  ApplyResourceChange: [RESOURCES, (call) => applyResource(call, walks.of("apply", call))],
  ImportResourceState: [
    RESOURCES,
    (call, request) => importResource(call, request.id || idOfIdentity(request), walks.current.run),
  ],
  MoveResourceState: [RESOURCES, (call, request) => moveResource(call, request.sourceType ?? "", stateIn(request))],
  ReadDataSource: [DATA_SOURCES, readDataSource],
  OpenEphemeralResource: [
    EPHEMERAL_RESOURCES,
    async ({ config = {} }) => ({ state: await ephemeralSecret(config, walks.current) }),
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
  const [{ typeName }, withheld] = [
    request,
    withholding(config, inputsOf(shape, prior), { kubernetes: walks.config.kubernetes }),
  ];
  const resource = {
    typeName,
    state: encodeValue(shape, result?.state),
    private: stored,
    identity: identityOfState(typeName, result?.state),
  };
  return encodeResponse(method, {
    ...resource,
    imported: result?.state ? [resource] : [],
    diagnostics: diagnostics.all.map((one) => ({
      ...one,
      summary: withheld(one.summary),
      detail: withheld(one.detail ?? ""),
    })),
  });
}

export const stop = (): void => walks.current.run.stop();
export const shutDown = (): Promise<void> => walks.close();
