// Slash-separated paths and URLs. They are text only: nothing here opens a file or a connection.
import { posix } from "node:path";
import type { Bytes } from "../../go/bytes.js";
import { Dict } from "../../go/values.js";
import { percentEscape } from "./builtins.js";
import { type Functions, fn, refuse } from "./signature.js";

const clean = (path: Bytes): Bytes => posix.normalize(path).replace(/(?<=[\s\S])\/$/, "");
const lastPart = (path: Bytes): Bytes => path.slice(path.lastIndexOf("/") + 1);

const plain: Functions = {
  base: fn(["string"], (path) => (path === "" ? "." : posix.basename(path) || "/")),
  dir: fn(["string"], (path) => clean(path.slice(0, path.lastIndexOf("/") + 1))),
  clean: fn(["string"], clean),
  ext: fn(["string"], (path) => (lastPart(path).includes(".") ? path.slice(path.lastIndexOf(".")) : "")),
  isAbs: fn(["string"], (path) => path.startsWith("/")),
};

const malformed = (): never => refuse("the value is not a URL");

function percentDecode(encoded: Bytes): Bytes {
  if (/%(?![\da-fA-F]{2})/.test(encoded)) malformed();
  return encoded.replace(/%(..)/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

function normalUserinfo(userinfo: Bytes): Bytes {
  if (/[^\w.:~!$&'()*+,;=%@-]/.test(userinfo)) malformed();
  const [user = "", ...password] = userinfo.split(":");
  const parts = password.length > 0 ? [user, password.join(":")] : [user];
  return parts.map((part) => percentDecode(part).replace(/[^\w.~$&+,;=-]/g, percentEscape)).join(":");
}

function parseUrl(url: Bytes): Dict {
  const [, scheme = "", rest = "", query = "", fragment = ""] =
    /^(?:([a-zA-Z][a-zA-Z\d+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#([\s\S]*))?$/.exec(url) ?? [];
  if (/[\x00-\x1f\x7f]/.test(rest + query) || (scheme === "" && /^[^/]*:/.test(rest))) malformed();
  const opaque = scheme !== "" && !rest.startsWith("/") ? rest : "";
  const hasAuthority = rest.startsWith("//") && (scheme !== "" || !rest.startsWith("///"));
  const authority = hasAuthority ? (rest.slice(2).split("/")[0] ?? "") : "";
  const at = authority.lastIndexOf("@");
  const host = authority.slice(at + 1);
  const [, bracketed, bare] = /^(?:\[([^\]]*)\]|([\w.~!$&'()*+,;=<>"\x80-\xff-]*))(?::\d*)?$/.exec(host) ?? malformed();
  const parts = {
    scheme: scheme.toLowerCase(),
    userinfo: at < 0 ? "" : normalUserinfo(authority.slice(0, at)),
    host,
    hostname: bracketed ?? bare ?? "",
    path: opaque ? "" : percentDecode(hasAuthority ? rest.slice(2 + authority.length) : rest),
    query,
    opaque,
    fragment: percentDecode(fragment),
  };
  return new Dict(Object.entries(parts));
}

function joinUrl(parts: Dict): Bytes {
  const part = (name: string): Bytes => {
    const value = parts.get(name) ?? "";
    return typeof value === "string" ? value : refuse(`"${name}" is not a string`);
  };
  const [scheme, host, userinfo] = [part("scheme"), part("host"), part("userinfo")];
  const path = part("path").replace(/[^\w.~$&+,/:;=@-]/g, percentEscape);
  const authority = `${userinfo && `${normalUserinfo(userinfo)}@`}${host.replace(/[^\w.~!$&'()*+,;=:[\]<>"-]/g, percentEscape)}`;
  const slashes = authority || (scheme && path) ? "//" : "";
  const body = part("opaque") || `${slashes}${authority}${host && path && !path.startsWith("/") ? "/" : ""}${path}`;
  const fragment = part("fragment").replace(/[^\w.~$&+,/:;=?@!()*-]/g, percentEscape);
  return `${scheme && `${scheme}:`}${body}${part("query") && `?${part("query")}`}${fragment && `#${fragment}`}`;
}

export const paths: Functions = {
  ...plain,
  ...Object.fromEntries(
    Object.entries(plain).map(([name, run]) => [`os${name.charAt(0).toUpperCase()}${name.slice(1)}`, run]),
  ),
  urlParse: fn(["string"], parseUrl),
  urlJoin: fn(["dict"], joinUrl),
};
