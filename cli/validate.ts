import { objectsIn, type Piece } from "../core/manifests/documents.js";
import { faultIn, isEsoObject } from "../core/manifests/inventory.js";
import { looksLikeEso, Repository } from "../core/manifests/repository.js";
import { MAY_SLIP, nameOfDocument, slipIn } from "../core/manifests/slips.js";
import { asFault, Fault, invalid } from "../core/schema/errors.js";
import { checkForDirect } from "./checks/direct.js";
import { checkPatch, checkSchema } from "./checks/schema.js";
import { checkStore, checkUses } from "./checks/stores.js";
import { hasVariable, type Reason, Subject, UNCHECKED } from "./checks/subject.js";
import { checkTemplates } from "./checks/templates.js";
import { checkTwins } from "./checks/twins.js";
import { count, ERROR, FINE, type Flags, print, printJson, type Run } from "./command.js";
import { filesOf, givenNamespace } from "./input.js";
import { asAnnotation, asErrors, asJson, asLines, asSarif, type Finding } from "./report.js";

/** Why a document that does not parse may be sound all the same. */
function excuseFor({ text, offset }: Piece, { details: { location } }: Fault): Reason | undefined {
  if (/\{\{-?\s*(\w+ )*\(?\$?\.(Values|Release)\./.test(text)) return UNCHECKED.template;
  const line = text.split("\n")[(location?.line ?? 0) - offset - 1] ?? "";
  // Jinja and its kin write a name without the dot that Go wants.
  if (/\{%-?\s*(if|for|raw|set)\b/.test(text) || /\{\{\s*[a-z_][\w.]*\s*[}|]/.test(line)) return UNCHECKED.jinja;
  return hasVariable(line) ? UNCHECKED.variable : undefined;
}

class Validation {
  readonly subjects: Subject[] = [];
  /** Those that concern no one object. */
  private readonly others: Finding[];
  private unread = 0;

  constructor(
    private readonly repository: Repository,
    private readonly flags: Flags,
    faults: Fault[],
  ) {
    this.others = asErrors([...faults, ...repository.faults]);
  }

  private passOver({ file, offset }: Piece, reason: Reason): void {
    this.unread++;
    const location = { file: file.name, line: offset + 1 };
    this.others.push({ severity: "warning", fault: new Fault({ kind: "invalid", ...reason, location }) });
  }

  read(piece: Piece): void {
    const isEso = looksLikeEso(piece);
    if (this.repository.isTemplate(piece)) return void (isEso && this.passOver(piece, UNCHECKED.template));
    const isStray = !isEso && piece.file.isFound;
    if (isStray && !MAY_SLIP.test(piece.text)) return;
    try {
      for (const found of objectsIn(piece)) {
        const slip = this.repository.isPatch(found) ? undefined : slipIn(found);
        if (slip) this.others.push({ severity: "error", fault: faultIn(found, nameOfDocument(found), slip) });
        else if (!isStray && isEsoObject(found.content))
          this.subjects.push(new Subject(found, this.repository, givenNamespace(this.flags)));
      }
    } catch (error) {
      if (isStray) return;
      const excuse = isEso ? excuseFor(piece, asFault(error)) : undefined;
      if (excuse) this.passOver(piece, excuse);
      else this.others.push({ severity: "error", fault: asFault(error) });
    }
  }

  check(): { findings: Finding[]; checked: number; notChecked: number } {
    const isForOperator = this.flags.engine !== "direct";
    const whole: Subject[] = [];
    for (const subject of this.subjects) {
      if (this.repository.isPatch(subject.found)) {
        subject.unchecked = UNCHECKED.patch;
        checkPatch(subject);
        continue;
      }
      whole.push(subject);
      (isForOperator ? checkSchema : checkForDirect)(subject);
      if (subject.hasShape) checkTemplates(subject, isForOperator);
      if (subject.hasShape && isForOperator) checkStore(subject);
    }
    checkUses(whole);
    checkTwins(whole, isForOperator);
    const partly = this.subjects.filter(({ unchecked }) => unchecked);
    for (const subject of partly) subject.say({ ...(subject.unchecked as Reason), path: [] }, "warning");
    return {
      findings: [...this.others, ...this.subjects.flatMap(({ findings }) => findings)],
      checked: this.subjects.length - partly.length,
      notChecked: partly.length + this.unread,
    };
  }
}

export const validate: Run = async (flags) => {
  const { files, faults } = await filesOf(flags);
  const repository = new Repository(files);
  const validation = new Validation(repository, flags, faults);
  for (const piece of repository.pieces) validation.read(piece);
  const { findings: found, ...counts } = validation.check();
  if (flags.strict && counts.checked === 0 && found.length === 0)
    found.push(
      ...asErrors([
        invalid("the input holds no object of ESO", "Check the paths, and the command that feeds standard input"),
      ]),
    );
  const findings = flags.strict
    ? found.map((one): Finding => (one.mayBeSound ? one : { ...one, severity: "error" }))
    : found;
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const summary = { ...counts, errors, warnings: findings.length - errors };
  const line = `${count(counts.checked, "object")} checked, ${counts.notChecked} not checked: ${count(errors, "error")}, ${count(summary.warnings, "warning")}`;

  if (flags.output === "json") printJson({ summary, findings: findings.map(asJson) });
  else if (flags.output === "sarif") printJson(asSarif(findings));
  else if (flags.output === "github") print([...findings.map(asAnnotation), line]);
  else {
    for (const one of asLines(findings)) console.error(one);
    print([line]);
  }
  return errors > 0 ? ERROR : FINE;
};
