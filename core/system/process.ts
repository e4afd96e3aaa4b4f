// Neither Pulumi nor Terraform tells a provider which command is running, so a host reads that off the process.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

export interface Process {
  parent: number;
  /** Tells it from an earlier process with the same pid. */
  started: string;
  words: string[];
}

function onLinux(pid: number): Process {
  const { 1: parent, 19: started = "" } = (readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1) ?? "").split(
    " ",
  );
  const words = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
  return { parent: Number(parent), started, words };
}

function elsewhere(pid: number): Process {
  const query = `Get-CimInstance Win32_Process -Filter ProcessId=${pid} | % { $_.ParentProcessId; $_.CreationDate.ToString('ddd MMM d HH:mm:ss yyyy', [cultureinfo]::InvariantCulture); $_.CommandLine }`;
  const [program, ...args] =
    process.platform === "win32"
      ? ["powershell", "-NoProfile", "-Command", query]
      : ["ps", "-ww", "-o", "ppid=,lstart=,args=", "-p", String(pid)];
  const [parent, ...rest] = execFileSync(program as string, args, {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C" },
  })
    .trim()
    .split(/\s+/);
  return { parent: Number(parent), started: rest.slice(0, 5).join(" "), words: rest.slice(5) };
}

/** Throws where the system does not tell. */
export const processOf = process.platform === "linux" ? onLinux : elsewhere;
