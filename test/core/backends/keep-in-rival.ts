// One cluster's run, in a process of its own: it raises the version to 2.
import { QUICK, storeOf, sync } from "../../support/direct.js";

const [namespace, given] = process.argv.slice(2);
const { provider, keepIn, password } = JSON.parse(given);
void sync(storeOf(provider, QUICK), { namespace, generate: { password, version: 2, keepIn } }).then(() =>
  process.exit(),
);
