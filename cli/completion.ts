// `eso-sync completion SHELL`, made from the same definitions as the help.
import type { Command, Option } from "commander";

export const SHELLS = ["bash", "zsh", "fish"] as const;

const flagsOf = ({ short, long }: Option): string[] => [short ?? [], long ?? []].flat();
const optionsOf = (command: Command): Option[] => [...command.options, ...(command.parent?.options ?? [])];
const choicesOf = (command: Command): string[] =>
  command.registeredArguments.flatMap(({ argChoices = [] }) => argChoices);

function bash(program: Command): string[] {
  const names = program.commands.map((command) => command.name());
  const casesOf = (command: Command, name: string, words: string[]): string[] => [
    ...optionsOf(command)
      .filter(({ required }) => required)
      .map((option) => {
        const patterns = flagsOf(option).map((flag) => `${name}:${flag}`);
        return `    ${patterns.join("|")}) words="${option.argChoices?.join(" ") ?? ""}" ;;`;
      }),
    `    ${name}:*) words="${[...words, ...optionsOf(command).flatMap(flagsOf), "--help"].join(" ")}" ;;`,
  ];
  return [
    "_eso_sync() {",
    "  local word command= words=",
    '  for word in "${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}"; do',
    `    case $word in ${names.join("|")}) command=\${command:-$word} ;; esac`,
    "  done",
    '  case "$command:${COMP_WORDS[COMP_CWORD - 1]}" in',
    ...program.commands.flatMap((command) => casesOf(command, command.name(), choicesOf(command))),
    ...casesOf(program, "", names),
    "  esac",
    '  COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))',
    "}",
    "complete -o default -F _eso_sync eso-sync",
  ];
}

function fish(program: Command): string[] {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const lineOf = ({ short, long, required, argChoices, description }: Option): string =>
    [
      short && `-s ${short.slice(1)}`,
      `-l ${long?.slice(2)}`,
      argChoices ? `-x -a ${quoted(argChoices.join(" "))}` : required && "-r",
      `-d ${quoted(description)}`,
    ]
      .filter(Boolean)
      .join(" ");
  const ofCommand = (command: Command): string[] => [
    `-n __fish_use_subcommand -f -a ${command.name()} -d ${quoted(command.description())}`,
    ...[...command.options.map(lineOf), `-f -a ${quoted(choicesOf(command).join(" "))}`].map(
      (line) => `-n '__fish_seen_subcommand_from ${command.name()}' ${line}`,
    ),
  ];
  return [...program.options.map(lineOf), ...program.commands.flatMap(ofCommand)].map(
    (line) => `complete -c eso-sync ${line}`,
  );
}

export function completionFor(shell: (typeof SHELLS)[number], program: Command): string[] {
  if (shell === "fish") return fish(program);
  return [...(shell === "zsh" ? ["autoload -U +X bashcompinit && bashcompinit"] : []), ...bash(program)];
}
