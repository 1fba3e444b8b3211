import type { Problem } from "../diagnostic.js";

export type Hazard = keyof typeof HAZARDS;

type Explanation = Omit<Problem, "start" | "end">;

const EVALUATED = "value-evaluated";
const UNEXPANDED = "value-not-expanded";

/** Each place where a value would not stay text, and the way out. Of a reference's hazards, the first here is told. */
const HAZARDS = {
  tooDeep: (value: string): Explanation => ({
    code: "command-unreadable",
    message: `${value} is in a command that is nested too deeply to follow`,
    fix: `Move the command to a script, and pass the value to it: ./script.sh ${value}`,
  }),
  unclosed: (value: string): Explanation => ({
    code: "command-unreadable",
    message: `${value} comes after a quote or bracket that is never closed`,
    fix: "Close it. `bash -n` shows where bash loses track.",
  }),
  quotedDocument: (value: string): Explanation => ({
    code: UNEXPANDED,
    message: `${value} is in a quoted here-document, where bash expands nothing`,
    fix: "Take the quotes off the delimiter (<<EOF), or give the program the value through the step's env.",
  }),
  delimiter: (value: string): Explanation => ({
    code: UNEXPANDED,
    message: `${value} is a here-document's delimiter, which bash does not expand`,
    fix: "Use a fixed word such as EOF. No value can end the here-document early.",
  }),
  escaped: (value: string): Explanation => ({
    code: UNEXPANDED,
    message: `${value} comes right after a $ or a backslash, which changes its meaning`,
    fix: `Quote that character apart: '$'${value}`,
  }),
  shell: (value: string): Explanation => ({
    code: EVALUATED,
    message: `${value} would be run as shell code`,
    fix: `Pass it as an argument: bash -c 'echo "$1"' bash ${value}. If it is meant to be a command, say so with env: {CMD: "${value}"} and bash -c "$CMD".`,
  }),
  deferred: (value: string): Explanation => ({
    code: EVALUATED,
    message: `${value} is in text that bash runs as code later`,
    fix: `Put it in a variable, and name that in single quotes: file=${value}; trap 'rm "$file"' EXIT`,
  }),
  remote: (value: string): Explanation => ({
    code: EVALUATED,
    message: `${value} would be run as code by the remote shell`,
    fix: `Quote it for that shell first: arg=$(printf %q ${value}); ssh host "deploy $arg"`,
  }),
  numericTest: (value: string): Explanation => ({
    code: EVALUATED,
    message: `${value} is compared as a number inside [[ ]], where bash would evaluate it`,
    fix: `Use single brackets, which accept only a number: [ ${value} -gt 1 ]`,
  }),
  arithmetic: (value: string): Explanation => ({
    code: EVALUATED,
    message: `${value} is in arithmetic, where bash would evaluate it`,
    fix: `Make it a number first, and use $n there: n=$(printf %d ${value})`,
  }),
  subscript: (value: string): Explanation => ({
    code: EVALUATED,
    message: `${value} is an array subscript, which bash would evaluate`,
    fix: `Make it a number first, and use $n there: n=$(printf %d ${value})`,
  }),
  name: (value: string): Explanation => ({
    code: EVALUATED,
    message: `${value} would be read as the name of a variable, which bash may evaluate`,
    fix: `Use a fixed name, with the reference as its value: name=${value}`,
  }),
  array: (value: string): Explanation => ({
    code: EVALUATED,
    message: `${value} would be read as the source of an array, which bash evaluates`,
    fix: `Write list=(${value}) for one item, or mapfile -t list <<< ${value} for one on each line.`,
  }),
  descriptor: (value: string): Explanation => ({
    code: EVALUATED,
    message: `${value} follows >&, where bash would expand it a second time`,
    fix: `Redirect to the file itself: > ${value} 2>&1`,
  }),
  program: (value: string): Explanation => ({
    severity: "warning",
    code: "value-in-program",
    message: `${value} becomes part of a program's source, where a quote in it would be code`,
    fix: `Pass it as an argument after the program, or through the step's env: {VALUE: "${value}"}`,
  }),
  format: (value: string): Explanation => ({
    severity: "warning",
    code: "value-in-program",
    message: `${value} is in printf's format, where a % or a backslash in it would be changed`,
    fix: `Pass it as an argument: printf '%s\\n' ${value}`,
  }),
};

/** `value` is the reference as it was typed. */
export function explain(hazards: Set<string>, value: string): Explanation | undefined {
  return hazards.size === 0 ? undefined : Object.entries(HAZARDS).find(([name]) => hazards.has(name))?.[1](value);
}
