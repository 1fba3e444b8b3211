// The names that compiled files and the action agree on.
import type { Json } from "../language/model.js";

export const ACTIONS_FOLDER = ".github/workflows";
export const LISTENER_PATH = `${ACTIONS_FOLDER}/baton.yml`;
/** No workflow's name has an underscore, so none compiles to these. */
export const CHECK_PATH = `${ACTIONS_FOLDER}/baton_check.yml`;
export const SWEEP_PATH = `${ACTIONS_FOLDER}/baton_sweep.yml`;
export const PLACED_ACTION = ".github/actions/baton";

/** What keeps a repository's Actions files from running its workflows. */
export interface Fault {
  path: string;
  message: string;
  fix: string;
}

export const RECOMPILE = "Run `baton compile` and commit the result.";

/** A Chinese input method types the full-width slash. */
export const SLASHES = ["/", "／"];
/** What may come before a command. An Actions expression cannot trim, so the listener's `if` lists these. */
export const BLANKS = [" ", "\t", "\r", "\n", "\u00a0", "\u3000", "\ufeff"];

/** The dispatch input that names a run to continue. */
export const RUN_INPUT = "baton-run";
/** The dispatch input that holds, as a JSON object, the inputs that GitHub's form has no room or no name for. */
export const MORE_INPUTS = "baton-inputs";

/** The file's name, which is also the `workflow_id` that dispatches it. */
export function compiledName(workflowName: string): string {
  return `baton-${workflowName}.yml`;
}

export function compiledPath(workflowName: string): string {
  return `${ACTIONS_FOLDER}/${compiledName(workflowName)}`;
}

/** The workflow's own inputs among a dispatch's. A field left empty was not given. */
export function dispatchedInputs(fields: Record<string, Json>, parse: (json: string) => Record<string, Json>) {
  const { [RUN_INPUT]: _run, [MORE_INPUTS]: more, ...own } = fields;
  const given = Object.entries(own).filter(([, value]) => value !== "" && value !== null);
  return { ...Object.fromEntries(given), ...(more ? parse(String(more)) : {}) };
}
