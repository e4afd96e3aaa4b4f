import { expect, it } from "vitest";
import { proxyFor } from "../../../core/net/proxy.js";

const PROXY = "http://proxy:3128";

it.each([
  ["10.0.0.0/8", "https://10.1.2.3:6443", true],
  ["10.0.0.0/8", "https://11.1.2.3", false],
  ["10.0.0.0/80", "https://10.1.2.3", false],
  ["fd00::/8", "https://[fd00::1]", true],
  ["fd00::/8", "https://10.1.2.3", false],
  ["[fd00::1]:8200", "https://[fd00:0::1]:8200", true],
  ["10.1.2.3", "https://10.1.2.3:8200", true],
  ["2.3", "https://10.1.2.3", false],
  ["corp.example", "https://vault.corp.example", true],
  ["corp.example", "https://corp.example", true],
  ["corp.example", "https://notcorp.example", false],
  [".corp.example", "https://corp.example", false],
  ["*.corp.example", "https://vault.corp.example", true],
  ["other, Corp.Example:8200 ,", "https://vault.corp.example:8200", true],
  ["corp.example:8200", "https://vault.corp.example", false],
  ["*", "https://vault.corp.example", true],
  ["", "https://localhost:8200", true],
  ["", "https://[::1]", true],
  ["", "https://vault.corp.example", false],
])("NO_PROXY=%s and %s: direct is %s", (NO_PROXY, url, isDirect) => {
  expect(proxyFor(new URL(url), { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(isDirect ? undefined : PROXY);
});

it.each([
  [{ HTTPS_PROXY: "proxy:3128" }, PROXY],
  [{ HTTPS_PROXY: PROXY, https_proxy: "http://other" }, PROXY],
  [{ https_proxy: PROXY }, PROXY],
  [{ HTTP_PROXY: PROXY, ALL_PROXY: PROXY, npm_config_proxy: PROXY, npm_config_https_proxy: PROXY }, undefined],
])("%j gives the proxy %s", (environment, proxy) => {
  expect(proxyFor(new URL("https://vault.corp.example"), environment)).toBe(proxy);
});
