// Why a case fails, told from the controller's event and from our error. The first row that matches counts.
const REASONS: [reason: string, theirs: RegExp, ours: RegExp][] = [];

const reasonBy = (column: 1 | 2) => (message: string) =>
  `fails: ${REASONS.find((row) => row[column].test(message))?.[0] ?? message}`;

export const [theirReason, ourReason] = [reasonBy(1), reasonBy(2)];
