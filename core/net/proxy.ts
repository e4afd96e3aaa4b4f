// Which proxy a request takes, by the rules of Go, and so of kubectl and Terraform. npm's libraries for this follow
// other rules: they know no address ranges, match no subdomains, and read npm's own settings too.

import { BlockList, isIP } from "node:net";

const LOOPBACK = /^(localhost|127\.[\d.]+|::1)$/;

const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");

function isInRange(host: string, address: string, bits: number): boolean {
  if (isIP(host) !== isIP(address) || bits > (isIP(address) === 6 ? 128 : 32)) return false;
  const range = new BlockList();
  range.addSubnet(address, bits, familyOf(address));
  return range.check(host, familyOf(host));
}

/** Whether one entry of NO_PROXY covers the server. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  const [, network = "", bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (isIP(network)) return isInRange(host, network, Number(bits));
  const [, inBrackets, plain, onlyPort = port] = /^(?:\[(.+)\]|([^:]+)):(\d+)$/.exec(entry) ?? [];
  const name = inBrackets ?? plain ?? entry;
  if (onlyPort !== port) return false;
  if (isIP(name)) return isInRange(host, name, isIP(name) === 6 ? 128 : 32);
  const domain = name.replace(/^\*\./, ".");
  return !isIP(host) && (domain.startsWith(".") ? host : `.${host}`).endsWith(domain.replace(/^\.?/, "."));
}

/** Undefined where the server is reached directly. */
export function proxyFor(url: URL, environment: NodeJS.ProcessEnv = process.env): string | undefined {
  const variable = (name: string): string => environment[name] || environment[name.toLowerCase()] || "";
  const isSecure = url.protocol === "https:";
  const [host, port] = [url.hostname.replace(/^\[|\]$/g, ""), url.port || (isSecure ? "443" : "80")];
  const proxy = variable(isSecure ? "HTTPS_PROXY" : "HTTP_PROXY");
  const exempt = variable("NO_PROXY").toLowerCase().split(",");
  if (!proxy || LOOPBACK.test(host) || exempt.some((entry) => entry.trim() && covers(entry.trim(), host, port)))
    return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}
