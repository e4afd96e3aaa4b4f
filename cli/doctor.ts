import { untilAborted } from "../core/engine/seam.js";
import { type Diagnosis, diagnosePush, diagnoseSecret, type Examined } from "../core/inspect/doctor.js";
import type { Entry } from "../core/manifests/inventory.js";
import { DIFFERENT, ERROR, FINE, finish, print, printJson, type Run, withFlags } from "./command.js";
import { hasFiles, readInput } from "./input.js";
import { openWorkspace, readCluster } from "./open.js";
import { stackOf } from "./owners.js";
import { asErrors, asJson } from "./report.js";
import type { Workspace } from "./run/workspace.js";

const asLines = ({ resource, sound, broken, unseen }: Diagnosis): string[] => [
  resource,
  ...sound.map(({ link, note }) => `  ok      ${link}${note ? `: ${note}` : ""}`),
  ...(broken
    ? [`  BROKEN  ${broken.link}: ${broken.field ? `${broken.field}: ` : ""}${broken.cause}`, `  fix     ${broken.fix}`]
    : []),
  ...(unseen ? [`  UNSEEN  ${unseen.link}: ${unseen.cause}`, `  fix     ${unseen.fix}`] : []),
];

function diagnose(workspace: Workspace, isLive: boolean): Promise<Diagnosis[]> {
  const { input, engine, host } = workspace;
  const examined: Examined = {
    api: input.api,
    engine,
    // Without --owner, the manifests may be those of any.
    ownerOf: (declared) => ({
      ...host.ownerOf(declared),
      ...(!host.wholeOf && { inherits: ({ stack }) => stack.startsWith(stackOf()) }),
    }),
    secrets: input.secrets,
    declarationOf: (secret) => input.declarationOf(secret),
    declarationOfPush: (push) => input.declarationOfPush(push),
  };
  const examineAll = <D extends { resource: string }>(
    entries: Entry<D>[],
    one: (examined: Examined, declared: D, inCluster?: never) => Promise<Diagnosis>,
  ): Promise<Diagnosis[]> =>
    input.forEach(entries, (declared, { content }) =>
      untilAborted(one(examined, declared, isLive ? (content as never) : undefined), host.signal),
    );
  return workspace.closing(async () => [
    ...(await examineAll(await input.secrets(), diagnoseSecret)),
    ...(await examineAll(await input.pushes(), diagnosePush)),
  ]);
}

export const doctor: Run = async (flags) => {
  const isOfFiles = hasFiles(flags);
  const inventory = await (isOfFiles
    ? readInput(flags, { mayBeEmpty: true })
    : readCluster(flags, ["ExternalSecret", "PushSecret"]));
  const secrets = await diagnose(openWorkspace(flags, inventory), !isOfFiles);
  const broken = secrets.filter((one) => one.broken).length;
  const unseen = secrets.filter((one) => one.unseen).length;
  const summary = {
    sound: secrets.length - broken - unseen,
    broken,
    unseen: unseen || undefined,
    failed: inventory.faults.length,
  };
  if (flags.output) printJson({ summary, secrets, findings: asErrors(inventory.faults).map(asJson) });
  else print(secrets.flatMap(asLines).map(withFlags));
  return finish(inventory.faults, broken > 0 ? ERROR : unseen > 0 ? DIFFERENT : FINE);
};
