// The names that compiled files and the action agree on.
import type { Json } from "../language/model.js";

export const ACTIONS_FOLDER = ".github/workflows";
export const LISTENER_PATH = `${ACTIONS_FOLDER}/baton.yml`;
export const PLACED_ACTION = ".github/actions/baton";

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
