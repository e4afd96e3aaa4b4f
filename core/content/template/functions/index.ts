import { builtins } from "./builtins.js";
import { certificates } from "./certificates.js";
import { dates } from "./dates.js";
import { dicts } from "./dicts.js";
import { encodings } from "./encodings.js";
import { lists } from "./lists.js";
import { logic } from "./logic.js";
import { numbers } from "./numbers.js";
import { paths } from "./paths.js";
import { patterns } from "./patterns.js";
import { secrets } from "./secrets.js";
import type { TemplateFunction } from "./signature.js";
import { text } from "./text.js";
import { words } from "./words.js";

const groups = [
  builtins,
  certificates,
  dates,
  dicts,
  encodings,
  lists,
  logic,
  numbers,
  paths,
  patterns,
  secrets,
  text,
  words,
];

export const functions: ReadonlyMap<string, TemplateFunction> = new Map(
  groups.flatMap((group) => Object.entries(group)),
);

/** Functions that ESO has and we do not. */
export const LACKING: readonly string[] = [
  "buildCustomCert",
  "derivePassword",
  "genCA",
  "genCAWithKey",
  "genPrivateKey",
  "genSelfSignedCert",
  "genSelfSignedCertWithKey",
  "genSignedCert",
  "genSignedCertWithKey",
  "getHostByName",
  "pemTruststoreToPKCS12",
  "pemTruststoreToPKCS12Pass",
  "semver",
  "semverCompare",
];
