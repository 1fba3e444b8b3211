// Turns an agent's tool calls into moves that can be compared across agents. Looking around is not a move.
import { basename } from "node:path";
import { shellQuoted } from "../../base/text/plain.js";
import type { Json } from "../../workflow/language/model.js";
import { isRecord } from "../../workflow/language/values.js";
import type { Move } from "./activity.js";
import { excerpt } from "./secrets.js";

const LONGEST_COMMAND = 600;

const TOOLS: [Move["kind"] | "ignored", RegExp][] = [
  ["command", /^(?:bash|shell|shell_command|exec_command|local_shell|terminal)$/],
  ["search", /^web_?search$/],
  ["fetch", /^(?:web_?fetch|web_extract|browser_navigate)$/],
  ["write", /^(?:write|edit|multiedit|notebookedit|write_file|patch|apply_patch)$/],
  [
    "ignored",
    /^(?:read|glob|grep|ls|todo|task|agent|view|list|search_files|update_plan|write_stdin|bashoutput|kill|toolsearch|askuser|clarify|memory|skills?_|process|e\w+planmode)/,
  ],
];

const LOOKING =
  /^(?:ls|ll|cat|head|tail|grep|rg|find|fd|wc|pwd|echo|printf|which|tree|sed|awk|nl|sort|uniq|cut|less|stat|file|sleep|true|cd|git (?:status|diff|log|show|branch|blame|grep|rev-parse|ls-files))$/;
/** Programs whose next word says what they do. */
const DISPATCHERS =
  /^(?:git|gh|npm|npx|pnpm|yarn|bun|deno|node|python[\d.]*|pip3?|uv|poetry|ruby|bundle|cargo|go|make|just|mvn|gradlew?|dotnet|docker|kubectl|helm|terraform|aws|gcloud|systemctl|bash|sh|baton)$/;
const SECOND_DISPATCHERS = /^(?:run|exec|compose|pr|issue|release|s3)$/;
/** After these, the rest of a line means something else on its own. */
const SETS_STATE = /(?:^|&& *)(?:cd|pushd|export|source|\.|set|for|while|if|\w+=\S* *&&)(?: |$)|[;(){}]|\|\|/;

const SHELL_WORD = /&&|\|\|?|;|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|&(?!&)|[^\s|;&])+/gs;

/** Words and operators as typed, with their quotes. */
export function shellWords(command: string): string[] {
  return command.match(SHELL_WORD) ?? [];
}

export function movesOf(tool: string, input: Json | undefined, root: string): Move[] {
  const kind = TOOLS.find(([, names]) => names.test(tool.toLowerCase()))?.[0] ?? "tool";
  if (kind === "ignored") return [];
  const given = isRecord(input) ? input : {};
  const argument = given.command ?? given.cmd ?? given.query ?? given.url ?? given.file_path ?? given.path;
  // A draft must work in any checkout.
  const detail = argumentText(argument).replaceAll(`${root}/`, "./");
  if (kind === "command") return commandMoves(detail.replace(`cd ${root} && `, "").trim());
  return [{ kind, shape: kind === "tool" ? tool : kind, detail: kind === "tool" ? "" : excerpt(detail, 200) }];
}

/** Codex gives a command as `["bash", "-lc", line]`. */
function argumentText(argument: Json | undefined): string {
  if (!Array.isArray(argument)) return typeof argument === "string" ? argument : "";
  const words = argument.map(String);
  if (/^-l?c$/.test(words[1] ?? "")) return words[2] ?? "";
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : shellQuoted(word))).join(" ");
}

function commandMoves(line: string): Move[] {
  // A script written for the occasion cannot be replayed, but it is part of the series.
  if (line.length > LONGEST_COMMAND || /(?<!\\)\n/.test(line)) {
    const shape = shapeOf(shellWords(excerpt(line, 200).split("\n")[0] ?? ""));
    return shape ? [{ kind: "tool", shape, detail: "" }] : [];
  }
  const words = shellWords(excerpt(line.replaceAll("\\\n", " "), 2 * LONGEST_COMMAND));
  const unquoted = words.filter((word) => !/["']/.test(word)).join(" ");
  return (SETS_STATE.test(unquoted) ? [words] : splitAt(words, /^&&$/)).flatMap((command) => {
    const shape = shapeOf(command);
    return shape ? [{ kind: "command", shape, detail: command.join(" ") }] : [];
  });
}

/** Empty for a command that only looks. */
function shapeOf(words: string[]): string {
  const programs = splitAt(words, /^(?:&&|\|\|?|;)$/).map(programOf);
  const acting = programs.filter((program) => !LOOKING.test(program));
  if (acting.length > 0) return acting.join(" + ");
  const saves = words.some((word, index) => /^>>?(?![&>]|\/dev\/)/.test(word) && words[index + 1] !== "/dev/null");
  return saves ? (programs[0] ?? "") : "";
}

function programOf(words: string[]): string {
  const [path = "", ...rest] = words.slice(words.findIndex((word) => !/^(?:\w+=|sudo$|env$|time$)/.test(word)));
  const program = basename(path);
  if (!DISPATCHERS.test(program)) return program;
  const [first, second] = rest.filter((word) => /^[\w./][\w./:-]*$/.test(word)).map((word) => basename(word));
  return [program, first, SECOND_DISPATCHERS.test(first ?? "") && second].filter(Boolean).join(" ");
}

function splitAt(words: string[], operator: RegExp): string[][] {
  const parts: string[][] = [[]];
  for (const word of words) {
    if (operator.test(word)) parts.push([]);
    else parts.at(-1)?.push(word);
  }
  return parts.filter((part) => part.length > 0);
}
