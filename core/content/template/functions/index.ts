import { builtins } from "./builtins.js";
import { certificates } from "./certificates.js";
import { dates } from "./dates.js";
import { dicts } from "./dicts.js";
import { encodings } from "./encodings.js";
import { issuing } from "./issuing.js";
import { lists } from "./lists.js";
import { logic } from "./logic.js";
import { numbers } from "./numbers.js";
import { passwords } from "./passwords.js";
import { paths } from "./paths.js";
import { patterns } from "./patterns.js";
import { secrets } from "./secrets.js";
import type { TemplateFunction } from "./signature.js";
import { text } from "./text.js";
import { versions } from "./versions.js";
import { words } from "./words.js";

const groups = [
  builtins,
  certificates,
  dates,
  dicts,
  encodings,
  issuing,
  lists,
  logic,
  numbers,
  passwords,
  paths,
  patterns,
  secrets,
  text,
  versions,
  words,
];

export const functions: ReadonlyMap<string, TemplateFunction> = new Map(
  groups.flatMap((group) => Object.entries(group)),
);
