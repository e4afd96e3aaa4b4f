// Each command starts the provider once just to ask for these, so the packer computes them ahead.

import { encodeResponse } from "./protocol/messages.js";
import type { Method } from "./protocol/methods.js";
import { identitySchemas } from "./resources/identity.js";
import { wireSchema } from "./schema/wire.js";

const encoded = (method: Method, response: object): string =>
  Buffer.from(encodeResponse(method, response)).toString("base64");

export const base64 = {
  GetProviderSchema: encoded("GetProviderSchema", wireSchema()),
  GetResourceIdentitySchemas: encoded("GetResourceIdentitySchemas", identitySchemas()),
};
