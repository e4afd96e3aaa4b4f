import { invalid, quote } from "../../schema/errors.js";

export type AzureObject = { type: "secret" | "cert" | "key"; name: string };

export function parseAzureKey(key: string): AzureObject {
  const [, type = "secret", name] = /^(?:(secret|cert|key)\/)?([A-Za-z0-9-]{1,127})$/.exec(key) ?? [];
  if (name) return { type, name } as AzureObject;
  throw invalid(
    `${quote(key)} is not a key of Key Vault`,
    'Write a name of letters, digits and "-", after "secret/", "cert/" or "key/"',
  );
}
