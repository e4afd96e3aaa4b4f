// What the packer computes ahead. Each command starts the provider once just to ask for the schema, and to derive the
// blocks builds the zod schema of every manager and generator.

import { encodeResponse } from "./protocol/messages.js";
import type { Method } from "./protocol/methods.js";
import { identitySchemas } from "./resources/identity.js";
import { wireSchema } from "./schema/wire.js";

export * as blocks from "./schema/blocks.js";

const encoded = (method: Method, response: object): string =>
  Buffer.from(encodeResponse(method, response)).toString("base64");

export const base64 = {
  GetProviderSchema: encoded("GetProviderSchema", wireSchema()),
  GetResourceIdentitySchemas: encoded("GetResourceIdentitySchemas", identitySchemas()),
};
