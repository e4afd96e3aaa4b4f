// How a server is reached. Our own client and each vendor's SDK get their connections here.

import http from "node:http";
import https from "node:https";
import { createSecureContext, type SecureContext } from "node:tls";
import { invalid } from "../schema/errors.js";
import { lazy } from "../schema/lazy.js";
import { trustedAuthorities } from "./authorities.js";
import { proxyFor } from "./proxy.js";

export type Tls = Pick<https.AgentOptions, "ca" | "cert" | "key" | "servername" | "rejectUnauthorized">;

/** Like Go, we trust any certificate of a bundle, also one that is no root. */
const contextOf = ({ ca = trustedAuthorities(), cert, key }: Tls): SecureContext =>
  createSecureContext({ ca, cert, key, allowPartialTrustChain: true });

const defaultContext = lazy(() => contextOf({}));

/** Keeps its connections open. */
export function agentFor(address: string | URL, { ca, cert, key, ...checks }: Tls = {}, proxyUrl?: string): http.Agent {
  const url = new URL(address);
  const isSecure = url.protocol === "https:";
  // Given the certificates themselves, Node.js copies them for each request and parses them for each connection.
  const secureContext = isSecure && ((ca ?? cert) === undefined ? defaultContext() : contextOf({ ca, cert, key }));
  const ofTls = secureContext ? { ...checks, secureContext } : {};
  const options = { keepAlive: true, ...ofTls };
  const proxy = proxyUrl ?? proxyFor(url);
  if (!proxy) return isSecure ? new https.Agent(options) : new http.Agent(options);
  if (/^socks5h?:/.test(proxy)) {
    const { SocksProxyAgent } = require("socks-proxy-agent") as typeof import("socks-proxy-agent");
    // Go has the proxy look the name up, whichever scheme is written.
    return new SocksProxyAgent(proxy.replace("socks5:", "socks5h:"), options);
  }
  if (!/^https?:/.test(proxy)) throw invalid("the proxy's scheme is not known", "Use http://, https:// or socks5://");
  const { HttpProxyAgent, HttpsProxyAgent } = require("hpagent") as typeof import("hpagent");
  const proxyRequestOptions = proxy.startsWith("https:") ? { ca: trustedAuthorities() } : {};
  return new (isSecure ? HttpsProxyAgent : HttpProxyAgent)({ ...options, proxy, proxyRequestOptions });
}
