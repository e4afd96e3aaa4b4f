// What every backend on a vendor's SDK needs: the SDK's own retries are off, and its messages are never passed on.
import { codeOf, Fault, invalid, quote } from "../schema/errors.js";
import { connectionFault, type Gate, transientStatus } from "./gate.js";

/** What an SDK's error says of the answer. Without a status there was none. */
export interface Failure {
  status?: number;
  /** The service's name for the error. */
  code?: string;
  retryAfter?: string;
  /** Where the network's error code is to be found. @default the error itself */
  cause?: unknown;
}

/** A final answer of the service, for the backend to make sense of. */
export class Refusal extends Fault {
  constructor(
    server: string,
    readonly status: number,
    readonly code = "",
  ) {
    const named = /^[\w.-]{1,60}$/.test(code) ? ` (${code})` : "";
    super({
      kind: "unavailable",
      cause: `${server} answered ${status}${named}`,
      fix: "Check the store's settings and the key",
    });
  }
}

/** Runs one SDK call through the gate. */
export function callSdk<T>(
  gate: Gate,
  failureOf: (error: unknown) => Failure,
  call: (signal: AbortSignal) => Promise<T>,
  maxRetries?: number,
): Promise<T> {
  return gate.run(async ({ signal }) => {
    try {
      return await call(signal);
    } catch (error) {
      if (error instanceof Fault) throw error;
      const { status, code, retryAfter, cause = error } = failureOf(error);
      if (status === undefined || status < 300) throw connectionFault(gate.server, cause);
      throw transientStatus(gate.server, status, retryAfter) ?? new Refusal(gate.server, status, code);
    }
  }, maxRetries);
}

/** Loads an SDK that is an optional peer. */
export function loadPeer<T>(name: string, load: () => Promise<T>): Promise<T> {
  return load().catch((error: unknown) => {
    if (!codeOf(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
    const fix = `Run \`npm install ${name}\` in the project, or in the folder of our executable if you use one`;
    throw invalid(`the direct engine needs the package ${name} for this manager`, fix);
  });
}

/** A refused login is never tried again. */
export function refusedLogin(what: string, fix: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof Refusal)) throw error;
    throw new Fault({ kind: "denied", cause: `the login ${what} was refused: ${error.details.cause}`, fix });
  };
}

export function denied(refusal: Refusal, what: string, fix: string, verb = "reading"): Fault {
  return new Fault({ kind: "denied", cause: `${verb} ${quote(what)} is denied: ${refusal.details.cause}`, fix });
}

/** For a `catch`, where the service says 403 for want of a permission. */
export function deniedOn403(what: string, fix: string, verb?: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof Refusal && error.status === 403 ? denied(error, what, fix, verb) : error;
  };
}

/** For a `catch`, where the login is a token that was given, and that we cannot renew. */
export function deniedToken(what: string, fix: string, verb?: string): (error: unknown) => never {
  return (error) =>
    error instanceof Refusal && error.status === 401
      ? refusedLogin("token", "Give a token that is valid")(error)
      : deniedOn403(what, fix, verb)(error);
}

/** For a `catch`: these errors of the service mean that the key does not exist. */
export function missingOn(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof Refusal && codes.includes(error.code)) return undefined;
    throw error;
  };
}

const MOST_RENEWALS = 2;

/** One login, shared by all calls, and made again when its token has run out. */
export class Login<Session> {
  private session?: Promise<Session>;

  constructor(
    private readonly logIn: () => Promise<Session>,
    private readonly isExpired = (refusal: Refusal): boolean => refusal.status === 401,
  ) {}

  current(): Promise<Session> {
    this.session ??= this.logIn();
    return this.session;
  }

  async use<T>(call: (session: Session) => Promise<T>): Promise<T> {
    for (let renewals = 0; ; renewals++) {
      const pending = this.current();
      const session = await pending;
      try {
        return await call(session);
      } catch (error) {
        if (!(error instanceof Refusal) || !this.isExpired(error)) throw error;
        if (renewals >= MOST_RENEWALS)
          refusedLogin("token", "Check that the login is for this service and account")(error);
        if (this.session === pending) this.session = undefined;
      }
    }
  }
}

/** Follows the tokens to the end: a page may be empty and still have a next one. */
export async function allPages<T>(
  page: (token: string | undefined) => Promise<[items: T[] | undefined, next: string | null | undefined]>,
): Promise<T[]> {
  const all: T[] = [];
  const seen = new Set<string | undefined>();
  for (let token: string | undefined; !seen.has(token); ) {
    seen.add(token);
    const [items = [], next] = await page(token);
    all.push(...items);
    if (!next) return all;
    token = next;
  }
  throw new Fault({ kind: "unavailable", cause: "the service keeps giving the same page", fix: "Try again later" });
}
