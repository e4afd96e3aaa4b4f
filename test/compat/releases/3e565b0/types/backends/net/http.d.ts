import http from "node:http";
import https from "node:https";
export type Tls = Pick<https.AgentOptions, "ca" | "cert" | "key" | "servername" | "rejectUnauthorized">;
export interface Request {
    method: string;
    /** Already encoded. */
    path: string;
    headers?: Record<string, string | string[] | undefined>;
    body?: string;
}
export interface Reply {
    status: number;
    body: Buffer;
}
/** Keeps connections open, and honours HTTPS_PROXY and NO_PROXY as Go does. */
export declare function agentFor(url: URL, tls?: Tls, proxyUrl?: string): http.Agent;
/** Encodes each part of a slash-separated name, so that a user's text cannot leave its place in the URL. */
export declare function encodePath(path: string): string;
/** Undefined when the body is not JSON. The parser's own message would quote it. */
export declare function jsonOf<T>(body: Buffer | string): T | undefined;
export declare class HttpClient {
    /** How messages name the server. */
    private readonly server;
    private readonly url;
    /** Lazy, so that a certificate or key that cannot be read fails as a request does. */
    private readonly target;
    constructor(
    /** How messages name the server. */
    server: string, address: string, { ca, cert, key, ...checks }?: Tls, proxyUrl?: string);
    /** Throws a Transient for a 429 or a 5xx, unless `isFinal` takes the reply. */
    send({ method, path, headers, body }: Request, signal: AbortSignal, isFinal?: (reply: Reply) => boolean): Promise<Reply>;
}
