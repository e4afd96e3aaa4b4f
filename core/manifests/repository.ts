// Files of a repository are not yet objects of a cluster: Helm, kustomize or Flux may still change them.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { asFault, type Fault } from "../schema/errors.js";
import { cached } from "../schema/lazy.js";
import type { Path } from "../schema/parse.js";
import { isPlainObject } from "../schema/shapes.js";
import { documentsOf, type Found, type Piece, piecesOf } from "./documents.js";
import { type SourceFile, textOf } from "./files.js";
import { type Build, type Change, changedPaths, changesOf, isKustomization, Kustomizations } from "./kustomizations.js";

/** Flux's `${NAME}`, kustomize's `$(NAME)`, and the placeholder of Argo CD's Vault plugin. */
export const VARIABLE = /\$\{[A-Za-z_][^{}\n]*\}|\$\([A-Za-z_][\w.-]*\)|<path:[^>\n]+>/g;

const MENTION = /external-?secrets?\.io|ExternalSecret|SecretStore|postBuild|secretStoreRef|dataFrom/;
const ESO_OBJECT =
  /apiVersion["']?\s*:\s*["']?(generators?\.)?external-?secrets?\.io|^kind["']?\s*:\s*["']?(ExternalSecret|(Cluster)?SecretStore)\b/m;
const kindOf = ({ text }: Piece): string | undefined => /^kind\s*:\s*["']?(\w+)/m.exec(text)?.[1];

/** Told from its text, as it may not parse. An object of another kind may quote one of ESO's, as a patch or as values. */
export function looksLikeEso(piece: Piece): boolean {
  const apiVersion = /^apiVersion\s*:\s*["']?([\w.-]+\/|v1\b)/m.exec(piece.text)?.[1];
  const isOtherKind = apiVersion !== undefined && !/external-?secrets?\.io/.test(apiVersion);
  return (
    ESO_OBJECT.test(piece.text) &&
    (!isOtherKind || (apiVersion === "v1" && /List$|Secret(Store)$|ExternalSecret/.test(kindOf(piece) ?? "")))
  );
}

export class Repository {
  /** The documents of each file that was asked for by name, and of each other that mentions ESO. */
  readonly pieces: Piece[] = [];
  /** Of those same files. */
  readonly faults: Fault[] = [];
  /** Whether a Flux Kustomization in the input fills variables in. */
  substitutes = false;
  private readonly kustomizations = new Kustomizations();
  private readonly fluxChanges: Change[] = [];
  private readonly charts = new Map<string, boolean>();
  private readonly neighbours = new Map<string, Found[]>();

  constructor(private readonly files: SourceFile[]) {
    for (const file of files) {
      try {
        this.add(file, textOf(file));
      } catch (error) {
        if (!file.isFound || this.mayHoldEso(file)) this.faults.push(asFault(error));
      }
    }
  }

  private mayHoldEso(file: SourceFile): boolean {
    try {
      return ESO_OBJECT.test(file.bytes().toString("latin1"));
    } catch {
      // A link that leads nowhere, or a file of data that is too large to be a manifest.
      return false;
    }
  }

  private add(file: SourceFile, text: string): void {
    if (isKustomization(file)) this.kustomizations.add(file, text);
    if (isKustomization(file) || (file.isFound && !MENTION.test(text))) return;
    for (const piece of piecesOf(file, text)) {
      this.pieces.push(piece);
      if (kindOf(piece) !== "Kustomization" || file.isStream) continue;
      this.substitutes ||= piece.text.includes("postBuild");
      if (!/ExternalSecret|SecretStore|PushSecret/.test(piece.text)) continue;
      const [flux] = documentsOf({ ...file, bytes: () => Buffer.from(piece.text) }).found;
      if (isPlainObject(flux?.content.spec)) this.fluxChanges.push(...changesOf(flux.content.spec, ""));
    }
  }

  /** Whether the file is among the templates of a Helm chart. */
  isInChart({ name, isStream }: SourceFile): boolean {
    const isBelow = (folder: string): boolean =>
      cached(this.charts, folder, () => {
        const parent = dirname(folder);
        return (
          parent !== folder &&
          ((basename(folder) === "templates" && existsSync(join(parent, "Chart.yaml"))) || isBelow(parent))
        );
      });
    return !isStream && isBelow(dirname(resolve(name)));
  }

  isTemplate({ file, text }: Piece): boolean {
    return text.includes("{{") && this.isInChart(file);
  }

  isPatch({ content, piece }: Found): boolean {
    return "$patch" in content || (piece !== undefined && this.kustomizations.isPatch(piece.file));
  }

  isUnlisted({ piece }: Found): boolean {
    return piece?.file.isFound === true && this.kustomizations.isUnlisted(piece.file);
  }

  buildsOf({ piece }: Found): Build[] {
    return piece && !piece.file.isStream ? this.kustomizations.buildsOf(piece.file.name) : [];
  }

  /** The paths in the object that some overlay may edit. */
  changedIn(found: Found): Path[] {
    const builds = [...this.buildsOf(found), { changes: this.fluxChanges, affixes: "" }];
    return builds.flatMap((build) => changedPaths(build, found.content));
  }

  /** A ConfigMap, Secret or Namespace in the same file or folder. */
  beside({ piece }: Found, kind: string, name: string): Found | undefined {
    const folderOf = (file: SourceFile): string => (file.isFound ? dirname(file.name) : "");
    const folder = piece ? folderOf(piece.file) : "";
    const near = cached(this.neighbours, folder, () =>
      this.files
        .filter((file) => folderOf(file) === folder && !this.isInChart(file))
        .flatMap((file) => documentsOf(file).found),
    );
    const named = near.filter(
      ({ content }) => content.kind === kind && isPlainObject(content.metadata) && content.metadata.name === name,
    );
    return named.length === 1 ? named[0] : undefined;
  }
}
