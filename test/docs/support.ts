import { createProgram } from "../../src/cli/program.js";

/** The commands that act, with the words that reach each. */
export function everyCommand(parent = createProgram(), words = [], group = undefined) {
  return parent.commands.flatMap((command) => {
    const entry = { command, words: [...words, command.name()], group: group ?? command.helpGroup() };
    return command.commands.length > 0 ? everyCommand(command, entry.words, entry.group) : [entry];
  });
}

export function examplesOf(command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return (help.split("Examples:\n")[1] ?? "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Why the CLI would refuse the `baton` command in a line of shell as wrong usage, if it would. Nothing is run. */
export function faultIn(line) {
  const all = line.match(/(?:'[^']*'|"[^"]*"|<[^>\s][^>]*>|[^\s'"])+/g);
  const from = all.indexOf("baton") + 1;
  const end = all.findIndex((word, index) => index >= from && /^(#|\||&&|>|<$|;)/.test(word));
  const program = createProgram().configureOutput({ writeErr() {}, writeOut() {} });
  for (const { command } of everyCommand(program))
    command.action(() => {}).configureOutput({ writeErr() {}, writeOut() {} });
  try {
    program.parse(all.slice(from, end < 0 ? undefined : end), { from: "user" });
    return undefined;
  } catch (error) {
    return error.exitCode === 0 ? undefined : error.message;
  }
}
