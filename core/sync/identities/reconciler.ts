// What lets a service account log in to a manager: a role in Vault, or a trusted profile in IBM Cloud. It is in no
// cluster, so its claim is a mark in the manager's own object.

import { isDeepStrictEqual } from "node:util";
import type { FoundLogin, LoginAdmin } from "../../backends/backend.js";
import { asFault, type Fault, invalid } from "../../schema/errors.js";
import { defined } from "../../schema/shapes.js";
import { type Claim, isOurs, type Owner } from "../claims/claims.js";
import { conflict } from "../claims/ownership.js";
import type { Proof } from "../claims/proof.js";
import type { Graph } from "../run/graph.js";
import type { Identity } from "../run/identity.js";
import { PLAIN_STATUS, type Planned, type Reconciler, type Recorded, type Status, willDo } from "../run/reconciler.js";

export interface DeclaredLogin<Wanted> {
  resource: string;
  wanted: Wanted;
  /** The one that is declared. Without it, the environment's is used, if that is meant for the same server. */
  credential?: string;
  adoptFrom?: string;
}

export interface LoginKind<Wanted> {
  name: "VaultRole" | "TrustedProfile";
  /** How messages name it, and where its credential is declared. */
  describe(wanted: Wanted): string;
  credentialField: string;
  /** Another id is another object, and the old one is deleted. */
  idOf(wanted: Wanted): string;
  serverOf(wanted: Wanted): string;
  identitiesOf(wanted: Wanted, uid?: string): Identity[];
  /** The environment's credential, or what to set where it has none for this server. */
  ambient(wanted: Wanted): { credential: string } | { fix: string };
  connect(wanted: Wanted, credential: string): Promise<LoginAdmin>;
}

const MARK = "Managed by pulumi-external-secrets";

const markOf = ({ id, stack }: Pick<Claim, "id" | "stack">): string => `${MARK} (${id})${stack && ` for ${stack}`}`;

function claimIn(text: string | undefined): Claim | undefined {
  const [, id, stack = ""] = new RegExp(`^(?:# )?${MARK} \\((\\S+)\\)(?: for (.*))?`).exec(text ?? "") ?? [];
  return id === undefined ? undefined : { id, stack, resource: "a declaration" };
}

export class LoginReconciler<Wanted> implements Reconciler {
  readonly id: string;
  readonly resource: string;
  readonly server: string;
  readonly adoptFrom?: string;
  hasWritten = false;
  /** What state must have after a write that failed half way, so that a release finds it. */
  partial?: Recorded;
  private readonly check: () => void;
  private admin?: LoginAdmin;
  private found?: FoundLogin;
  private fault?: Fault;

  constructor(
    private readonly kind: LoginKind<Wanted>,
    private readonly declared: DeclaredLogin<Wanted>,
    graph: Graph,
  ) {
    const { resource, wanted, adoptFrom } = declared;
    [this.id, this.resource, this.server, this.adoptFrom] = [
      kind.idOf(wanted),
      resource,
      kind.serverOf(wanted),
      adoptFrom,
    ];
    this.check = graph.add(this.server, kind.describe(wanted), { resource });
  }

  get declares(): Identity[] {
    return this.kind.identitiesOf(this.declared.wanted, this.found?.uid);
  }

  private async look(uid?: string): Promise<void> {
    const { kind, declared } = this;
    try {
      const given = declared.credential ? { credential: declared.credential } : kind.ambient(declared.wanted);
      if ("fix" in given) throw invalid("there is no credential to manage it with", given.fix, kind.credentialField);
      this.admin ??= await kind.connect(declared.wanted, given.credential);
      this.found = await this.admin.find(uid);
    } catch (error) {
      this.fault = asFault(error);
    }
  }

  read(): Promise<void> {
    return this.look();
  }

  /** An object that the manager knows by an id keeps it through a new name. */
  async continueFrom({ uid }: Recorded): Promise<void> {
    if (uid !== undefined && !this.found && !this.fault) await this.look(uid);
  }

  private status(): Status {
    return defined({
      ...PLAIN_STATUS,
      uid: this.found?.uid,
      wanted: this.declared.wanted,
      account: this.admin?.account,
    });
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    this.check();
    if (this.fault) throw this.fault;
    const [{ found }, what] = [this, this.kind.describe(this.declared.wanted)];
    if (!found) return willDo("create", what);
    const claim = claimIn(found.mark);
    const isKnown = found.uid !== undefined && found.uid === recorded?.uid;
    if (claim ? !isOurs(owner, claim) : !isKnown && !(recorded && found.uid === undefined))
      throw conflict(
        `${what} exists, and ${claim?.stack ? `${claim.stack} has made it` : "this resource did not make it"}`,
        "Choose another name, or delete that one",
        "name",
      );
    const status = this.status();
    // State has no undefined fields, and a host may reorder the others.
    const isUnrecorded = !isDeepStrictEqual(recorded?.wanted, JSON.parse(JSON.stringify(status.wanted)));
    return {
      status,
      isUnrecorded,
      ...((!found.isAsDeclared || claim?.id !== owner.id || claim.stack !== owner.stack) && willDo("update", what)),
    };
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    if (this.plan(owner, recorded).change === undefined) return this.status();
    const uid = await this.admin?.write(markOf(owner), this.found?.uid, (made) => {
      this.partial = { ...this.status(), uid: made };
      this.hasWritten = true;
    });
    this.found = { uid, isAsDeclared: true, mark: markOf(owner) };
    return this.status();
  }
}

/** Tries each stored credential, and then the environment's if that is for the same server and account. Throws the first failure. */
async function withAdmin<Wanted, T>(
  kind: LoginKind<Wanted>,
  recorded: Recorded,
  stored: string[],
  work: (admin: LoginAdmin) => Promise<T>,
): Promise<T> {
  const wanted = recorded.wanted as Wanted;
  const ambient = kind.ambient(wanted);
  let first: unknown;
  for (const credential of new Set([...stored, ...("fix" in ambient ? [] : [ambient.credential])])) {
    try {
      const admin = await kind.connect(wanted, credential);
      if (admin.account !== (recorded.account ?? admin.account))
        throw conflict(
          "the credential is of another account than the one that has it",
          "Give one of that account",
          kind.credentialField,
        );
      return await work(admin);
    } catch (error) {
      first ??= error;
    }
  }
  throw (
    first ?? invalid("there is no credential to manage it with", (ambient as { fix: string }).fix, kind.credentialField)
  );
}

export async function releaseLogin<Wanted>(
  kind: LoginKind<Wanted>,
  recorded: Recorded,
  claimId: string,
  credentials: string[],
  proof: Proof,
): Promise<void> {
  if (recorded.wanted === undefined) return;
  const [own, ...parts] = kind.identitiesOf(recorded.wanted as Wanted, recorded.uid) as [Identity, ...Identity[]];
  proof.require(own, kind.describe(recorded.wanted as Wanted));
  if (proof.declares(own)) return;
  await withAdmin(kind, recorded, credentials, async (admin) => {
    const found = await admin.find(recorded.uid);
    const claim = claimIn(found?.mark);
    if (!found || (recorded.uid !== undefined && found.uid !== recorded.uid)) return;
    if (claim?.id === claimId && !parts.some((part) => proof.declares(part))) return admin.remove(found.uid, "all");
    // A successor has taken a part over. The rest is ours unless the successor reaches this very manager by another address.
    if (
      claim &&
      parts.some((part) => proof.declares({ ...part, server: undefined })) &&
      !proof.declares({ ...own, server: undefined })
    )
      await admin.remove(found.uid, "login");
  });
}

export async function refreshLogin<Wanted>(
  kind: LoginKind<Wanted>,
  recorded: Recorded,
  claimId: string,
  credentials: string[],
): Promise<Recorded> {
  if (recorded.wanted === undefined) return recorded;
  const found = await withAdmin(kind, recorded, credentials, (admin) => admin.find(recorded.uid));
  const drift = !found
    ? "it was deleted"
    : found.isAsDeclared && claimIn(found.mark)?.id === claimId
      ? undefined
      : "it was edited";
  return defined({ ...recorded, drift });
}
