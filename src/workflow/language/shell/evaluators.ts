// Builtins and programs that treat an argument, or their input, as more than text.
import type { Hazard } from "./hazards.js";
import { ARRAY_LITERAL, flag, MARK, type SimpleCommand, type Word } from "./syntax.js";

/** Variables whose values bash evaluates, by name. */
type Watched = Map<string, Hazard>;

interface Interpreter {
  name: RegExp;
  /** The option that makes the next operand a program. Without one, the first operand is the program. */
  inline?: RegExp;
  /** Options that take the next word. */
  valued: RegExp;
  hazard: Hazard;
}

const INTERPRETERS: Interpreter[] = [
  { name: /^(ba|da|z|k|a)?sh$/, inline: /^-[a-z]*c[a-z]*$/i, valued: /^([-+][a-z]*o|--rcfile)$/i, hazard: "shell" },
  { name: /^python[\d.]*$/, inline: /^-[a-zA-Z]*c$/, valued: /^-[WX]$/, hazard: "program" },
  { name: /^(node|bun)$/, inline: /^(-[ep]+|--eval|--print)$/, valued: /^(-r|--import)$/, hazard: "program" },
  { name: /^(perl|ruby)$/, inline: /^-\w*[eE]$/, valued: /^-[Ir]$/, hazard: "program" },
  { name: /^[gm]?awk$/, valued: /^-[vF]$/, hazard: "program" },
];
const SPECIAL_VARIABLES: [string, Hazard][] = [
  ...["RANDOM", "SRANDOM", "OPTIND", "HISTCMD", "SECONDS"].map((name): [string, Hazard] => [name, "arithmetic"]),
  ...["PS4", "BASH_ENV", "PROMPT_COMMAND"].map((name): [string, Hazard] => [name, "deferred"]),
];
const DECLARERS = ["declare", "typeset", "local", "export", "readonly"];
/** Programs that run the program named in their arguments. */
const WRAPPERS = new Set(
  `env exec sudo doas nohup nice time timeout xargs find parallel setsid stdbuf flock chroot docker podman kubectl npx uv
  poetry bundle busybox sshpass`.split(/\s+/),
);
/** How far a wrapped program's arguments are followed. It keeps the check linear. */
const WRAPPED_WORDS = 256;
const PRINTERS = ["echo", "printf"];

const programName = (word: Word | undefined) => word?.text.slice(word.text.lastIndexOf("/") + 1) ?? "";

function flagWords(words: (Word | undefined)[], hazard: Hazard): void {
  for (const word of words) flag(word?.slots, hazard);
}

/** Splits arguments at the first operand. An option that matches `valued` takes the next word. */
function splitOptions(args: Word[], valued?: RegExp): { options: Word[]; operands: Word[] } {
  let index = 0;
  for (let text = args[0]?.text; text && /^[-+]./s.test(text); text = args[index]?.text) {
    index += valued?.test(text) ? 2 : 1;
    if (text === "--") break;
  }
  return { options: args.slice(0, index), operands: args.slice(index) };
}

/** The values of an option, given apart or joined to it. */
function optionValues(args: Word[], option: RegExp): Word[] {
  const isOption = (text = "") => option.test(text);
  return args.filter(({ text }, index) => isOption(args[index - 1]?.text) || isOption(text.split(MARK, 1)[0]));
}

function checkAssignment(word: Word, watched: Watched): void {
  const [target = ""] = word.text.split("=", 1);
  const inTarget = target.split(MARK).length - 1;
  flag(word.slots.slice(0, inTarget), target.includes("[") ? "subscript" : "name");
  const hazard = watched.get(variableOf(word));
  if (hazard) flag(word.slots, hazard);
}

function variableOf(word: Word): string {
  return /^\w*/.exec(word.text)?.[0] ?? "";
}

function checkDeclaration(builtin: string, args: Word[], watched: Watched, arrays: Set<string>): void {
  const { options, operands } = splitOptions(args);
  const letters = options.map(({ text }) => (text.startsWith("-") ? text : "")).join("");
  flagWords(options, "name");
  for (const word of operands) {
    const variable = variableOf(word);
    if (letters.includes("i")) watched.set(variable, "arithmetic");
    if (letters.includes("n") && builtin !== "export") flag(word.slots, "name");
    const isLiteral = word.text.includes(`=${ARRAY_LITERAL}`);
    if (/a/i.test(letters) || isLiteral) arrays.add(variable);
    if (arrays.has(variable) && !isLiteral) flag(word.slots, "array");
    checkAssignment(word, watched);
  }
}

function checkPrintf(args: Word[], watched: Watched): void {
  const { options, operands } = splitOptions(args, /^-v$/);
  const [format, ...values] = operands;
  const [variable] = optionValues(options, /^-v$/).filter(({ text }) => text !== "-v");
  flagWords([variable], "name");
  // A format that starts with a value could be the option -v.
  const mayBeOption = format?.text.startsWith(MARK) && values.length > 0 && options.at(-1)?.text !== "--";
  flagWords([format], mayBeOption ? "name" : "format");
  if (options.length > 0 && !variable) flagWords(options, "format");
  const hazard = variable && watched.get(variableOf(variable));
  if (hazard) flagWords(operands, hazard);
}

function checkBuiltin(name: string, args: Word[], command: SimpleCommand, watched: Watched): void {
  switch (name) {
    case "eval":
      flagWords(args, "shell");
      break;
    case "source":
    case ".":
      if (args[0]?.text.startsWith("<")) flagWords([args[0]], "shell");
      if (args[0]?.text === "/dev/stdin") flagWords(inputOf(command), "shell");
      break;
    case "let":
      flagWords(args, "arithmetic");
      break;
    case "trap":
      flagWords(splitOptions(args).operands.slice(0, 1), "deferred");
      break;
    case "alias":
    case "compgen":
    case "complete":
      flagWords(args, "deferred");
      break;
    case "unset":
      flagWords(args, "name");
      break;
    case "getopts":
      flagWords([args[1]], "name");
      break;
    case "read":
    case "mapfile":
    case "readarray": {
      const { options, operands } = splitOptions(args, name === "read" ? /^-\w*[dinNptu]$/ : /^-\w*[dnOsuCc]$/);
      flagWords(operands, "name");
      flagWords(optionValues(options, /^-\w*C$/), "deferred");
      if (operands.some((word) => watched.has(variableOf(word)))) flagWords(command.input, "arithmetic");
      break;
    }
    case "test":
    case "[":
    case "wait":
      flagWords(optionValues(args, name === "wait" ? /^-\w*p$/ : /^-v$/), "name");
      break;
    case "printf":
      checkPrintf(args, watched);
  }
}

/** The text that the script itself feeds to a command. */
function inputOf({ input, pipedFrom }: SimpleCommand): Word[] {
  const feeder = programName(pipedFrom?.words[0]);
  if (PRINTERS.includes(feeder)) return input.concat(pipedFrom?.words ?? []);
  return feeder === "cat" ? input.concat(pipedFrom?.input ?? []) : input;
}

function checkInterpreter({ inline, valued, hazard }: Interpreter, args: Word[], command: SimpleCommand): void {
  const { options, operands } = splitOptions(args, valued);
  const [first] = operands;
  const has = (option: RegExp) => options.some(({ text }) => option.test(text));
  const isProgram = inline ? has(inline) || first?.text.startsWith("<") : !has(/^-f/);
  if (isProgram) flagWords([first], hazard);
  else if (inline && (!first || first.text === "-" || has(/^-\w*s$/))) flagWords(inputOf(command), hazard);
}

function checkProgram(name: string, args: () => Word[], command: SimpleCommand): void {
  const interpreter = INTERPRETERS.find((candidate) => candidate.name.test(name));
  if (interpreter) checkInterpreter(interpreter, args(), command);
  else if (name === "su" || name === "runuser") flagWords(optionValues(args(), /^(-\w*c|--command=?)$/), "shell");
  else if (name === "watch") flagWords(splitOptions(args(), /^-n$/).operands, "shell");
  else if (name === "ssh") {
    const valued = /^-\w*[BbcDEeFIiJLlmOopQRSWw]$/;
    const remote = splitOptions(splitOptions(args(), valued).operands.slice(1), valued).operands;
    flagWords(remote, "remote");
    if (remote.length === 0 || /^(ba)?sh\b/.test(programName(remote[0]))) flagWords(inputOf(command), "remote");
  }
}

/** Flags the references that these commands would evaluate. */
export function checkCommands(commands: SimpleCommand[]): void {
  const watched: Watched = new Map(SPECIAL_VARIABLES);
  const arrays = new Set<string>();
  const calls = commands.map((command) => {
    const start = command.words.findIndex(({ text }) => !/^(command|builtin|-p|--)$/.test(text));
    const words = command.words.slice(Math.max(0, start));
    return { command, name: programName(words[0]), args: words.slice(1) };
  });
  for (const word of commands.flatMap(({ assignments }) => assignments)) {
    if (word.text.includes(`=${ARRAY_LITERAL}`)) arrays.add(variableOf(word));
  }
  // Declarations go first: a function may assign to a variable that is declared below it.
  for (const { name, args } of calls) if (DECLARERS.includes(name)) checkDeclaration(name, args, watched, arrays);
  for (const { command, name, args } of calls) {
    for (const word of command.assignments) checkAssignment(word, watched);
    checkBuiltin(name, args, command, watched);
    if (!WRAPPERS.has(name)) checkProgram(name, () => args, command);
    else {
      for (const [index, word] of args.entries()) {
        checkProgram(programName(word), () => args.slice(index + 1, index + 1 + WRAPPED_WORDS), command);
      }
    }
  }
}
