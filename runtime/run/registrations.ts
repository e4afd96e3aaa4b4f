// Watches the program's calls to Pulumi's resource monitor. The SDK tells a component neither that another resource
// has failed, which can leave Secrets undeclared inside an `apply`, nor which options its ancestors were given.

import type { ResourceMonitorClient } from "@pulumi/pulumi/proto/resource_grpc_pb.js";
import type { RegisterResourceRequest, RegisterResourceResponse } from "@pulumi/pulumi/proto/resource_pb.js";
import { cached } from "../../core/schema/lazy.js";
import { plainError } from "../../providers/state/format.js";
import { currentRun, type Run } from "./run.js";

type Reply = (error: unknown, response?: RegisterResourceResponse) => void;
type Register = (this: unknown, request: RegisterResourceRequest, ...rest: unknown[]) => unknown;

const SUCCESS = 0;

export const isOurUrn = (urn: string): boolean => urn.split("::")[2]?.includes("external-secrets:index:") === true;

/** The URNs of the resources with `retainOnDelete`, their own or inherited. */
const retainedUrns = new WeakMap<Run, Set<string>>();

function note(run: Run, request: RegisterResourceRequest, response: RegisterResourceResponse | undefined): void {
  const failed = !response || response.getResult() !== SUCCESS || (request.getCustom() && !response.getId());
  const isNamespace = request.getType() === "kubernetes:core/v1:Namespace" && !isOurUrn(request.getParent());
  const name = isNamespace ? response?.getId() : undefined;
  if (failed) run.record?.add({ failed });
  const declares = name && run.noteManaged(name);
  if (declares) run.record?.add({ declares });
  // Another provider makes that component's children, and Pulumi does not tell us of a failure among them.
  const isForeign =
    request.getRemote() && !request.getType().startsWith("external-secrets:") && !isOurUrn(request.getParent());
  if (isForeign) run.record?.add({ seesAll: false });
}

const watchingRegistration = (original: Register): Register =>
  function (request, ...rest) {
    const reply = rest.at(-1) as Reply;
    // The stack's own registration comes before it can be told from a component provider's.
    if (request.getType() === "pulumi:pulumi:Stack") return original.call(this, request, ...rest);
    const run = currentRun();
    const retained = cached(retainedUrns, run, () => new Set<string>());
    // Older CLIs do not pass the option from a parent to its children. Newer ones tell "false" from "not set".
    const isUnset = !request.getRetainondelete() && !request.hasRetainondelete?.();
    const inherits = isUnset && retained.has(request.getParent());
    if (inherits && isOurUrn(request.getParent())) request.setRetainondelete(true);
    const noting: Reply = (error, response) => {
      if (response && (inherits || request.getRetainondelete())) retained.add(response.getUrn());
      note(run, request, response);
      reply(error, response);
    };
    return original.call(this, request, ...rest.slice(0, -1), noting);
  };

/** An inline program has no exit of its own, so its end shows only here. Older SDKs lack the call. */
const endingFirst = (original: Register): Register =>
  function (...args) {
    void currentRun()
      .end()
      .finally(() => original.apply(this, args));
  };

/** These are no public interface of the SDK. Without them no delete could be proved safe, so their absence is an error. */
function monitorClient(): typeof ResourceMonitorClient {
  try {
    const { ResourceMonitorClient: client } = require("@pulumi/pulumi/proto/resource_grpc_pb.js") as {
      ResourceMonitorClient: typeof ResourceMonitorClient;
    };
    if (typeof client.prototype.registerResource === "function") return client;
  } catch {
    // It is reported below.
  }
  throw plainError(
    "This release of @pulumi/pulumi lacks ResourceMonitorClient.registerResource, by which pulumi-external-secrets sees whether a run was whole. Upgrade pulumi-external-secrets, or pin an earlier @pulumi/pulumi.",
  );
}

/** Call it when the package is loaded, so that it sees the resources that come before our first. */
export function watchRegistrations(): void {
  const { prototype } = monitorClient();
  const client = prototype as unknown as { registerResource: Register; signalAndWaitForShutdown?: Register };
  client.registerResource = watchingRegistration(client.registerResource);
  client.signalAndWaitForShutdown &&= endingFirst(client.signalAndWaitForShutdown);
}
