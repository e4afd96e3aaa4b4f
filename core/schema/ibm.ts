// The keys of IBM Cloud Secrets Manager, and the Secrets that each type of secret can become.
import * as z from "zod";
import { invalid, quote, within } from "./errors.js";
import type { RemoteRef } from "./external-secret.js";
import { goLiteral, type Layout, layoutOf, TemplateInputs } from "./formats.js";
import { atMostOne, dictionary, exactlyOne, onFirstUse, secretKey, text } from "./shapes.js";

const CERTIFICATES = ["imported_cert", "public_cert", "private_cert"] as const;
const TYPES = [
  "arbitrary",
  "iam_credentials",
  "username_password",
  "service_credentials",
  "kv",
  "custom_credentials",
  ...CERTIFICATES,
] as const;
export type IbmType = (typeof TYPES)[number];

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export type IbmKey = { type: IbmType } & ({ id: string } | { id?: undefined; group: string; name: string });

/** "id", "type/id" or "group/type/name". */
export function parseIbmKey(key: string): IbmKey {
  const [name = "", written = "arbitrary", group, ...extra] = key.split("/").reverse();
  const type = TYPES.find((one) => one === written);
  if (extra.length > 0 || (!UUID.test(name) && !(group && name))) {
    throw invalid(
      `${quote(key)} is not a key of IBM Secrets Manager`,
      'Write "group/type/name", "type/id" or an arbitrary secret\'s id',
    );
  }
  if (!type) throw invalid(`${quote(written)} is not a type of secret`, `Use one of: ${TYPES.join(", ")}`);
  return UUID.test(name) ? { type, id: name } : { type, group: group ?? "", name };
}

const key = text;

const registry = onFirstUse(() =>
  z
    .strictObject({
      key: key.meta({ description: "An arbitrary, iam_credentials or username_password secret." }),
      server: text.optional().meta({ description: "The registry's host.", default: '"us.icr.io"' }),
      username: text.optional().meta({
        description: "The name to log in to the registry with.",
        default: '"iamapikey", or the username of a username_password secret',
      }),
      email: text.optional().meta({ description: "An address to record in the login." }),
    })
    .meta({ title: "IbmRegistry" }),
);

const opaque = onFirstUse(() =>
  z
    .strictObject({
      key: key.meta({ description: 'The secret, as "group/type/name", "type/id" or the id of an arbitrary secret.' }),
      as: secretKey
        .optional()
        .meta({ description: "The Secret's key, for a secret that is one value and for a `property`." }),
      property: text.optional().meta({ description: "One key or path of a kv secret." }),
      fields: dictionary(secretKey, text).optional().meta({
        description: "Each key of the Secret, and the path of a field of a service_credentials secret.",
        example: '{ host: "connection.hosts.0.hostname" }',
      }),
    })
    .check(atMostOne("as", "fields"), atMostOne("property", "fields")),
);

export const ibmForm = onFirstUse(() =>
  z
    .strictObject({
      registry: z
        .union([registry.transform((one) => [one]), z.array(registry).min(1)])
        .optional()
        .meta({ description: "An image pull secret for one registry or several." }),
      opaque: opaque.optional().meta({ description: "An Opaque Secret with the usual keys of the secret's type." }),
      tls: z
        .strictObject({
          key: key.meta({ description: "An imported_cert, public_cert or private_cert secret." }),
          intermediate: z.boolean().optional().meta({
            description:
              "Appends the issuer's certificate, if there is one. Before ESO 2.9, set it to false where there is none.",
            default: "true",
          }),
        })
        .optional()
        .meta({ description: "A TLS Secret." }),
    })
    .check(exactlyOne("registry", "opaque", "tls"))
    .meta({ title: "IbmSecret" }),
);

function typeFor(form: string, of: string, allowed: readonly IbmType[]): IbmType {
  const field = `ibm.${form}.key`;
  const { type } = within({ field }, () => parseIbmKey(of));
  if (allowed.includes(type)) return type;
  throw invalid(
    `a secret of type ${type} does not fit ibm.${form}`,
    `Use one of these types: ${allowed.join(", ")}`,
    field,
  );
}

function fieldTemplate(credentials: string, path: string): string {
  const steps = path.split(".").map((step) => (/^(0|[1-9]\d{0,8})$/.test(step) ? step : goLiteral(step)));
  const missing = `fail ${goLiteral(`the credentials have no field ${path}`)}`;
  return `{{ $v := index (mustFromJson ${credentials}) ${steps.join(" ")} }}{{ if kindIs "invalid" $v }}{{ ${missing} }}{{ else if kindIs "string" $v }}{{ $v }}{{ else }}{{ toRawJson $v }}{{ end }}`;
}

type Expansion = { layout?: Layout; extract?: RemoteRef };

function expandOpaque({ key, as, property, fields }: z.output<typeof opaque>): Expansion {
  const type = typeFor(
    "opaque",
    key,
    TYPES.filter((one) => !one.endsWith("_cert")),
  );
  const hasFields = type === "kv" || type === "custom_credentials" || type === "username_password";
  if (fields && type !== "service_credentials")
    throw invalid("only service_credentials take it", "Use property", "ibm.opaque.fields");
  if (property && !hasFields)
    throw invalid(`a secret of type ${type} has no properties`, "Remove it", "ibm.opaque.property");
  if (!as && !fields) {
    if (hasFields && !property) return { extract: { key } };
    throw invalid("it is required, as this gives one value", "Name the Secret's key", "ibm.opaque.as");
  }
  const inputs = new TemplateInputs("ibm");
  const value = inputs.operand(property ? { key, property } : { key });
  const templates = as
    ? [[as, `{{ ${value} }}`]]
    : Object.entries(fields ?? {}).map(([name, path]) => [name, fieldTemplate(value, path)]);
  return { layout: { inputs, templates: Object.fromEntries(templates) } };
}

export function expandIbm({ registry, opaque, tls }: z.output<typeof ibmForm>): Expansion {
  if (opaque) return expandOpaque(opaque);
  if (tls) {
    const { key, intermediate = true } = tls;
    const issuer = typeFor("tls", key, CERTIFICATES) === "private_cert" ? "issuing_ca" : "intermediate";
    const chain = intermediate ? { key, property: issuer } : undefined;
    return {
      layout: layoutOf({
        tls: { certificate: { key, property: "certificate" }, chain, privateKey: { key, property: "private_key" } },
      }),
    };
  }
  const logins = (registry ?? []).map(({ key, server = "us.icr.io", username, email }) => {
    const isPair =
      typeFor("registry", key, ["arbitrary", "iam_credentials", "username_password"]) === "username_password";
    return {
      server,
      email,
      username: username ?? (isPair ? { key, property: "username" } : "iamapikey"),
      password: isPair ? { key, property: "password" } : { key },
    };
  });
  if (new Set(logins.map(({ server }) => server)).size < logins.length) {
    throw invalid("it names a server twice", "Keep one login for each server", "ibm.registry");
  }
  return { layout: layoutOf({ registry: logins }) };
}
