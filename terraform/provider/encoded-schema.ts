// Each command starts the provider once just to ask for this, so the packer computes it ahead.
import { encodeResponse } from "./protocol/messages.js";
import { wireSchema } from "./schema/wire.js";

export const base64: string = Buffer.from(encodeResponse("GetProviderSchema", wireSchema())).toString("base64");
