// The container image of eso-sync, as an archive in OCI's layout. It holds the executable's files, and nothing else.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { ARCH, EXECUTABLES, writeUnpacked } from "./executables.mjs";
import { archive, EPOCH, inTemporaryFolder } from "./files.mjs";

const { version, license, description, repository } = JSON.parse(readFileSync("package.json", "utf8"));
const FOLDER = "/opt/eso-sync";
const TYPE = "application/vnd.oci.image";
const platform = { architecture: ARCH, os: "linux" };

const digestOf = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;
const pathOf = ({ digest }) => `blobs/${digest.replace(":", "/")}`;

const layerOf = () =>
  inTemporaryFolder(async (folder) => {
    await writeUnpacked(EXECUTABLES.cli, join(folder, "root", FOLDER));
    await archive(join(folder, "layer.tar.gz"), join(folder, "root"), { withFolders: true });
    return readFileSync(join(folder, "layer.tar.gz"));
  });

const settingsOf = (layer) => ({
  created: EPOCH.toISOString(),
  ...platform,
  config: {
    User: "65532:65532",
    // The user is in no /etc/passwd, where Node.js would look for its home.
    Env: [`PATH=${FOLDER}`, "HOME=/"],
    Entrypoint: [`${FOLDER}/eso-sync`],
    Labels: {
      "org.opencontainers.image.title": "eso-sync",
      "org.opencontainers.image.description": description,
      "org.opencontainers.image.version": version,
      "org.opencontainers.image.licenses": license,
      "org.opencontainers.image.source": repository?.replace("github:", "https://github.com/"),
    },
  },
  rootfs: { type: "layers", diff_ids: [digestOf(gunzipSync(layer))] },
});

/** Gives the archive's path. */
export function writeImage(into) {
  const file = join(into, `eso-sync-image_${version}_linux_${ARCH}.tar`);
  mkdirSync(into, { recursive: true });
  return inTemporaryFolder(async (folder) => {
    mkdirSync(join(folder, "blobs", "sha256"), { recursive: true });
    const writeJson = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value));
    function addBlob(type, content) {
      const bytes = Buffer.isBuffer(content) ? content : Buffer.from(JSON.stringify(content));
      const blob = { mediaType: `${TYPE}.${type}`, digest: digestOf(bytes), size: bytes.length };
      writeFileSync(join(folder, pathOf(blob)), bytes);
      return blob;
    }
    const bytes = await layerOf();
    const [config, layers] = [addBlob("config.v1+json", settingsOf(bytes)), [addBlob("layer.v1.tar+gzip", bytes)]];
    const manifest = { schemaVersion: 2, mediaType: `${TYPE}.manifest.v1+json`, config, layers };
    const annotations = {
      "org.opencontainers.image.ref.name": version,
      "io.containerd.image.name": `eso-sync:${version}`,
    };
    const manifests = [{ ...addBlob("manifest.v1+json", manifest), platform, annotations }];
    writeJson("index.json", { schemaVersion: 2, mediaType: `${TYPE}.index.v1+json`, manifests });
    writeJson("oci-layout", { imageLayoutVersion: "1.0.0" });
    // `docker load` reads this list.
    writeJson("manifest.json", [
      { Config: pathOf(config), RepoTags: [`eso-sync:${version}`], Layers: layers.map(pathOf) },
    ]);
    await archive(file, folder);
    return file;
  });
}
