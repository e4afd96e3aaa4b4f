import { spawnSync } from "node:child_process";
import { startServer } from "./proxy.js";

/** Serves a repository for cloning, by Git's smart HTTP protocol. */
export function startGitServer(folder: string) {
  const uploadPack = (input: string, ...flags: string[]) =>
    spawnSync("git", ["upload-pack", "--stateless-rpc", ...flags, folder], { input }).stdout;
  return startServer(({ method, body }) => ({
    status: 200,
    headers: { "content-type": `application/x-git-upload-pack-${method === "GET" ? "advertisement" : "result"}` },
    body:
      method === "GET"
        ? Buffer.concat([Buffer.from("001e# service=git-upload-pack\n0000"), uploadPack("", "--advertise-refs")])
        : uploadPack(body),
  }));
}
