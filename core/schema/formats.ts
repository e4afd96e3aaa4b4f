// Short forms for the Secret types that have a fixed layout. Each becomes plain ESO data and templates, so both
// engines treat them alike. Fetched values only pass through template functions, and are never parsed as templates.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { optionalField, remoteRef, storeRef } from "./external-secret.js";
import { because, exactlyOne, text } from "./shapes.js";

const remoteObject = remoteRef
  .extend({
    store: storeRef.optional().meta({ description: "Reads this entry from another store." }),
    ...optionalField,
  })
  .meta({ title: "Remote" });

/** A remote key, or ESO's `remoteRef`. */
export const remote = z.union([text.transform((key): Remote => ({ key })), remoteObject]);
export type Remote = z.output<typeof remoteObject>;

/** Text as it stands, or `{ key }` to read it from the manager. */
const textOrRemote = z.union([text, remoteObject]);

const registryLogin = z
  .strictObject({
    server: text.meta({ description: "The registry's host.", example: '"us.icr.io"' }),
    username: textOrRemote.meta({ description: "The user's name, or `{ key }` to read it from the manager." }),
    password: remote.meta({ description: "Where the password is read." }),
    email: textOrRemote
      .optional()
      .meta({ description: "An address to record in the login, or `{ key }` to read it from the manager." }),
  })
  .meta({ title: "RegistryLogin" });

export const formatFields = {
  registry: z
    .union([registryLogin.transform((login) => [login]), z.array(registryLogin).min(1)])
    .refine(
      (logins) => new Set(logins.map((login) => login.server)).size === logins.length,
      because("it names a server twice", "Keep one login for each server"),
    )
    .optional()
    .meta({ description: "Makes an image pull secret for one registry or several." }),
  tls: z
    .strictObject({
      certificate: remote.optional().meta({ description: "PEM, written to `tls.crt`." }),
      chain: remote
        .optional()
        .meta({ description: "Intermediate certificates, appended to `tls.crt` unless it holds them already." }),
      privateKey: remote.optional().meta({ description: "PEM, written to `tls.key`." }),
      pkcs12: remote.optional().meta({
        description: 'An archive\'s bytes. Set `decodingStrategy: "Base64"` where the manager holds it as text.',
      }),
      password: remote.optional().meta({ description: "The archive's password." }),
      ca: remote.optional().meta({ description: "Written to `ca.crt`." }),
    })
    .meta({ title: "TlsSecret" })
    .check(exactlyOne("certificate", "pkcs12"), exactlyOne("privateKey", "pkcs12"))
    .refine(
      (tls) => (tls.pkcs12 ? !tls.chain : !tls.password),
      because("it mixes the PEM and PKCS#12 forms", "Use chain with certificate, and password with pkcs12"),
    )
    .optional()
    .meta({ description: "Makes a TLS secret, from PEM parts or from a PKCS#12 archive." }),
  basicAuth: z
    .strictObject({
      username: textOrRemote.meta({ description: "The user's name, or `{ key }` to read it from the manager." }),
      password: remote.meta({ description: "Where the password is read." }),
    })
    .meta({ title: "BasicAuthSecret" })
    .optional()
    .meta({ description: "Makes a `kubernetes.io/basic-auth` secret." }),
};

export type Formats = z.output<z.ZodObject<typeof formatFields>>;

/** A Go string literal. */
export function goLiteral(value: string): string {
  return JSON.stringify(Buffer.from(value).toString());
}

/** A template that prints `value` as it stands. */
export function verbatim(value: string): string {
  return value.includes("{{") ? `{{ ${goLiteral(value)} }}` : value;
}

/** Collects the remote values that generated templates read. */
export class TemplateInputs {
  readonly remotes = new Map<string, Remote>();

  constructor(private readonly prefix: string) {}

  /** The template expression that gives the text or the fetched value. */
  operand(source: string | Remote): string {
    if (typeof source === "string") return goLiteral(source);
    // ESO reads each entry by itself, and a second read of a key that mints would void the first.
    const [name = `${this.prefix}_${this.remotes.size}`] =
      [...this.remotes].find(([, known]) => isDeepStrictEqual(known, source)) ?? [];
    this.remotes.set(name, source);
    return `.${name}`;
  }
}

export interface Layout {
  type?: string;
  templates: Record<string, string>;
  inputs: TemplateInputs;
}

/** Each field of a login is a template's operand. */
export function dockerConfigTemplate(
  logins: { server: string; username: string; password: string; email?: string }[],
): string {
  const auths = logins.map(({ server, username, password, email }) => {
    const auth = `(printf "%s:%s" ${username} ${password} | b64enc)`;
    return `${server} (dict "username" ${username} "password" ${password} "auth" ${auth}${email ? ` "email" ${email}` : ""})`;
  });
  return `{{ dict "auths" (dict ${auths.join(" ")}) | toRawJson }}`;
}

function registryLayout(logins: NonNullable<Formats["registry"]>): Layout {
  const inputs = new TemplateInputs("registry");
  const operands = logins.map(({ server, username, password, email }) => ({
    server: goLiteral(server),
    username: inputs.operand(username),
    password: inputs.operand(password),
    email: email === undefined ? undefined : inputs.operand(email),
  }));
  const templates = { ".dockerconfigjson": dockerConfigTemplate(operands) };
  return { type: "kubernetes.io/dockerconfigjson", templates, inputs };
}

function tlsLayout(tls: NonNullable<Formats["tls"]>): Layout {
  const inputs = new TemplateInputs("tls");
  const templates: Record<string, string> = {};
  if (tls.pkcs12) {
    const operands = `${inputs.operand(tls.password ?? "")} ${inputs.operand(tls.pkcs12)}`;
    templates["tls.crt"] = `{{ pkcs12certPass ${operands} }}`;
    templates["tls.key"] = `{{ pkcs12keyPass ${operands} }}`;
  } else if (tls.certificate && tls.privateKey) {
    const leaf = inputs.operand(tls.certificate);
    templates["tls.crt"] = tls.chain
      ? `{{ trim ${leaf} }}\n{{ $chain := trim ${inputs.operand(tls.chain)} }}{{ if not (contains $chain ${leaf}) }}{{ $chain }}\n{{ end }}`
      : `{{ ${leaf} }}`;
    templates["tls.key"] = `{{ ${inputs.operand(tls.privateKey)} }}`;
  }
  if (tls.ca) templates["ca.crt"] = `{{ ${inputs.operand(tls.ca)} }}`;
  return { type: "kubernetes.io/tls", templates, inputs };
}

function basicAuthLayout({ username, password }: NonNullable<Formats["basicAuth"]>): Layout {
  const inputs = new TemplateInputs("basicAuth");
  const templates = { username: `{{ ${inputs.operand(username)} }}`, password: `{{ ${inputs.operand(password)} }}` };
  return { type: "kubernetes.io/basic-auth", templates, inputs };
}

export function layoutOf({ registry, tls, basicAuth }: Formats): Layout | undefined {
  if (registry) return registryLayout(registry);
  if (tls) return tlsLayout(tls);
  return basicAuth && basicAuthLayout(basicAuth);
}
