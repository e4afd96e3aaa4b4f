import { cached } from "./lazy.js";

/**
 * - `invalid`: the declaration or the content is wrong.
 * - `conflict`: the target belongs to someone else, or cannot be changed.
 * - `missing`, `denied`, `unavailable`: the outside world said so, and may say otherwise later in the same run.
 */
export type FaultKind = "invalid" | "conflict" | "missing" | "denied" | "unavailable";

export interface Location {
  file: string;
  line?: number;
}

export const nameOfLocation = ({ file, line }: Location): string => (line === undefined ? file : `${file}:${line}`);

export type Place = Pick<FaultDetails, "resource" | "field" | "location">;

export interface FaultDetails {
  kind: FaultKind;
  /** Never a secret value, a response body or another library's message. */
  cause: string;
  fix: string;
  resource?: string;
  field?: string;
  location?: Location;
}

/** The only error whose text reaches the user. */
export class Fault extends Error {
  override readonly name = "Fault";

  constructor(readonly details: FaultDetails) {
    const place = [details.resource, details.field].filter(Boolean).join(", ");
    const location = details.location && nameOfLocation(details.location);
    super([location, place, `${details.cause}. ${details.fix}.`].filter(Boolean).join(": "));
  }

  get kind(): FaultKind {
    return this.details.kind;
  }

  /** Whether another resource of the same run could still cure it. */
  get mayResolveLater(): boolean {
    return this.kind !== "invalid" && this.kind !== "conflict";
  }

  /** Adds the place, where the fault does not know it yet. */
  at(place: Place): Fault {
    const { resource, field, location } = this.details;
    if (resource !== undefined || location !== undefined) return this;
    return new Fault({ ...this.details, ...place, field: field ?? place.field });
  }
}

export function invalid(cause: string, fix: string, field?: string): Fault {
  return new Fault({ kind: "invalid", cause, fix, field });
}

/** The code of a Node error, such as ECONNREFUSED. Unlike its message, it never quotes a value. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === "string" && /^[A-Z][A-Z0-9_]{2,60}$/.test(code) ? code : undefined;
}

/** Keeps only the class and the origin of a foreign error, since its message may quote a value. */
export function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  const type = error instanceof Error ? error.constructor.name : typeof error;
  const frames = error instanceof Error ? (error.stack?.split(error.message).at(-1) ?? "") : "";
  const origin = /[\w.-]+\.[cm]?[jt]s:\d+/.exec(frames)?.[0];
  return invalid(
    `unexpected ${codeOf(error) ?? type}${origin ? ` at ${origin}` : ""}; its text is withheld as it may hold a value`,
    "Please report this as a bug",
  );
}

/** For a `catch`, where the work can do without what the login may not see. */
export function unlessDenied(error: unknown): undefined {
  if (asFault(error).kind !== "denied") throw error;
}

/** Runs `work`, which may be async, and throws what `translate` makes of its failure. */
export function translating<T>(work: () => T, translate: (fault: Fault) => Error): T {
  const rethrow = (error: unknown): never => {
    throw translate(asFault(error));
  };
  try {
    const result = work();
    return result instanceof Promise ? (result.catch(rethrow) as T) : result;
  } catch (error) {
    return rethrow(error);
  }
}

/** Runs `work`, and names the place in whatever it throws. */
export function within<T>(place: Place, work: () => T): T {
  return translating(work, (fault) => fault.at(place));
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 300 ? `${text.slice(0, 300)}…` : text);
}

/** A list for a message, cut where it would drown the rest. */
export function listOf(items: readonly string[], most = 12): string {
  const rest = items.length - most;
  return items.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function operatorOnly(field: string): Fault {
  return invalid("the direct engine cannot honour this field", "Remove it, or use the operator engine", field);
}

const MOST_SHOWN = 20;

/** Faults with one cause, such as a store that is down, are told once. */
export function summarize(faults: readonly Fault[]): string {
  const byCause = new Map<string, Fault[]>();
  for (const fault of faults) cached(byCause, fault.details.cause, () => []).push(fault);
  const lines = [...byCause.values()].map(
    ([first, ...rest]) => `${first?.message}${rest.length > 0 ? ` The same holds for ${rest.length} more.` : ""}`,
  );
  return [
    ...lines.slice(0, MOST_SHOWN),
    ...(lines.length > MOST_SHOWN ? [`And ${lines.length - MOST_SHOWN} more failures.`] : []),
  ].join("\n");
}
