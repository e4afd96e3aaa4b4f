// The API server's refusals in our own words: its messages, and those of webhooks, can quote what was sent.

import { jsonOf, type Reply } from "../net/http.js";
import { Fault, listOf } from "../schema/errors.js";
import { apiVersionOf, type Collection, describe, isEsoKind, pluralOf } from "./objects.js";

interface Status {
  message?: string;
  reason?: string;
  details?: { kind?: string; name?: string; causes?: { reason?: string; field?: string }[] };
}

/** The object changed, appeared or went between our read and our write. */
export class Raced extends Fault {
  constructor(what: string) {
    super({
      kind: "unavailable",
      cause: `something else keeps changing ${what}`,
      fix: "Stop the other writer, and try again",
    });
  }
}

/** The cluster does not accept the credential at all. */
export class Unauthorized extends Fault {
  constructor(server: string) {
    super({
      kind: "denied",
      cause: `${server} does not accept the credential (401)`,
      fix: "Renew the token or certificate",
    });
  }
}

export const MAY_NOT = "the cluster does not let us";

/** RBAC does not let us. That says nothing of the object. */
export class Forbidden extends Fault {}

/** ESO's API is not there, or not there yet. */
export class NotServed extends Fault {}

/** What the API server answers when, among other things, it cannot reach a webhook. */
export const isInternalError = ({ status, body }: Reply): boolean =>
  status === 500 && jsonOf<Status>(body)?.reason === "InternalError";

/** Whether a 404 is about the object, and not about its kind or from a proxy on the way. */
export const isAbsent = ({ status, body }: Reply): boolean =>
  status === 404 && jsonOf<Status>(body)?.details?.kind !== undefined;

export function refusalOf(
  server: string,
  verb: string,
  ref: Collection & { name?: string },
  reply: Reply,
  subresource = "",
): Fault {
  const { message = "", details } = jsonOf<Status>(reply.body) ?? {};
  const what = describe(ref);
  const isOurKind = isEsoKind(ref.kind);
  if (reply.status === 401) return new Unauthorized(server);
  if (reply.status === 404 && details?.kind === "namespaces") {
    return new Fault({
      kind: "missing",
      cause: `namespace "${ref.namespace}" does not exist`,
      fix: "Create it first, or correct its name",
    });
  }
  if (reply.status === 409 || isAbsent(reply)) return new Raced(what);
  if (reply.status === 404 && isOurKind) {
    const fix = "Install ESO 0.16 or later with its CRDs, let Operator install it, or use DirectSync";
    return new NotServed({
      kind: "missing",
      cause: `the cluster does not serve ${pluralOf(ref.kind)} of ${apiVersionOf(ref.kind)}`,
      fix,
    });
  }
  // The message is only quoted from. Status codes and fields decide.
  const webhook = /(?:admission|calling) webhook "([\w.-]+)"/.exec(message)?.[1];
  if (isInternalError(reply)) {
    const details = {
      kind: "unavailable",
      cause: webhook ? `the webhook "${webhook}" is not serving` : `${server} keeps answering 500`,
      fix: webhook ? "Check its pods" : "Check its health, and try again",
    } as const;
    return isOurKind ? new NotServed(details) : new Fault(details);
  }
  if (details?.causes?.some(({ reason }) => reason === "NamespaceTerminating")) {
    return new Fault({
      kind: "missing",
      cause: `namespace "${ref.namespace}" is being deleted`,
      fix: "Wait, then create it again",
    });
  }
  // Webhooks give no details and admission policies give causes. RBAC refuses a create before it has read the name.
  if (reply.status === 403 && details?.kind !== undefined && !details.causes) {
    if (verb === "create" && details.name !== undefined && !subresource) {
      const cause = `the cluster refused to create ${what}, as it does when the namespace's quota is full`;
      return new Fault({ kind: "denied", cause, fix: "Raise the quota" });
    }
    const fix = `Grant "${verb}" on ${pluralOf(ref.kind)}${subresource}${ref.namespace ? ` in namespace "${ref.namespace}"` : ""}`;
    return new Forbidden({ kind: "denied", cause: `${MAY_NOT} ${verb} ${what}`, fix });
  }
  const policy = webhook ?? /AdmissionPolicy '([\w.-]+)'/.exec(message)?.[1];
  // A field ends in a key, which a template may have made from a value.
  const fields = listOf((details?.causes ?? []).flatMap(({ field }) => field?.replace(/\[.*/s, "") ?? []));
  // ESO's objects hold no fetched value, so only what is quoted as a value is dropped from their messages.
  const why = isOurKind
    ? `: ${message.replace(/(Invalid value|Duplicate value): .*?(?=: |$)/g, "$1").slice(0, 600)}`
    : fields && ` at ${fields}`;
  const cause = `${policy ? `the admission check "${policy}"` : server} refused to ${verb} ${what} with ${reply.status}${why}`;
  return new Fault({ kind: "invalid", cause, fix: "Correct the declaration to fit the cluster's rules" });
}
