// A plain REST API behind a gate. Its answers may quote a value, so a refusal carries the status alone.
import { Fault } from "../schema/errors.js";
import { defined } from "../schema/shapes.js";
import type { Tls } from "./agent.js";
import { type Gate, transientStatus } from "./gate.js";
import { HttpClient, jsonOf, type Reply, type Request } from "./http.js";
import { Refusal } from "./sdk.js";

type Fields = Record<string, string | number | boolean | undefined>;

export interface RestRequest {
  /** @default "POST" with a body, else "GET" */
  method?: string;
  /** Already encoded. */
  path: string;
  query?: Fields;
  headers?: Request["headers"];
  json?: unknown;
  form?: Fields;
  /** A body as it stands. `headers` names its type. */
  text?: string;
  /** 0 for a request that must not take effect twice. */
  maxRetries?: number;
}

/** One part of a path, whatever the text holds. */
export const segment = (text: string): string =>
  encodeURIComponent(Buffer.from(text).toString()).replace(/^\.\.?$/, (dots) => "%2E".repeat(dots.length));

export const bearer = (token: string): Request["headers"] => ({ authorization: `Bearer ${token}` });

const encoded = (fields: Fields): string => String(new URLSearchParams(defined(fields) as Record<string, string>));

export function unsound(server: string): never {
  const cause = `${server} gave an answer that is cut short, or not of its API`;
  throw new Fault({ kind: "unavailable", cause, fix: "Check its address, and try again" });
}

export class Rest {
  private readonly http: HttpClient;

  constructor(
    private readonly gate: Gate,
    address: string,
    private readonly options: {
      tls?: Tls;
      headers?: Request["headers"];
      /** The service's name for an error, if the body is one of its own and not a proxy's. */
      codeOf?(body: Record<string, unknown>): string | undefined;
      /** The codes by which it throttles, where that is not by a 429. */
      throttling?: RegExp;
    } = {},
  ) {
    this.http = new HttpClient(gate.server, address, options.tls);
  }

  /** Throws a Refusal for any answer but a success. */
  async send({ method, path, query, headers, json, form, text, maxRetries }: RestRequest): Promise<Reply> {
    const body = form ? encoded(form) : json === undefined ? text : JSON.stringify(json);
    const type = form ? "application/x-www-form-urlencoded" : "application/json";
    const request = {
      method: method ?? (body === undefined ? "GET" : "POST"),
      path: query ? `${path}?${encoded(query)}` : path,
      headers: {
        accept: "application/json",
        "user-agent": "pulumi-external-secrets",
        "content-type": body === undefined ? undefined : type,
        ...this.options.headers,
        ...headers,
      },
      body,
    };
    const { server } = this.gate;
    return this.gate.run(async (attempt) => {
      const reply = await this.http.follow(request, attempt);
      if (reply.status < 300) return reply;
      const error = jsonOf<Record<string, unknown>>(reply.body);
      const code = error && this.options.codeOf?.(error);
      throw code && this.options.throttling?.test(code)
        ? transientStatus(server, 429)
        : new Refusal(server, reply.status, code ?? undefined);
    }, maxRetries);
  }

  /** `isSound` keeps an answer of another shape from passing for an empty one. */
  async json<T>(call: RestRequest, isSound: (answer: T) => unknown): Promise<T> {
    return this.parse(await this.send(call), isSound);
  }

  parse<T>({ body }: Reply, isSound: (answer: T) => unknown): T {
    const answer = jsonOf<T>(body);
    return answer && isSound(answer) ? answer : unsound(this.gate.server);
  }
}
