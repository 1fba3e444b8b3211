// What a step may see of the job's environment.

import type { Environment } from "../base/process-spec.js";
import { gitCredentials } from "../clients/github/client.js";
import type { Frame } from "../engine/tasks.js";
import type { JobContext } from "../features/github-runs/job.js";
import type { RunEnvironment } from "../runtime/journal/run.js";
import { ACTIONS_FOLDER } from "../workflow/compile/wiring.js";
import { parseDataFile } from "../workflow/language/data-file.js";
import type { Json } from "../workflow/language/model.js";
import { isRecord } from "../workflow/language/values.js";
import type { Project } from "../workflow/project/project.js";
import { credentialsOf } from "./context.js";
import { pathWithAgents } from "./install.js";

/** Inputs, the runner's own tokens, and the files through which a step could change later steps of the job. */
const RUNNERS_OWN = /^(?:INPUT_|ACTIONS_|STATE_|GITHUB_(?:ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$)/i;
const TOKENS = ["GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN"];
const OIDC = ["ACTIONS_ID_TOKEN_REQUEST_URL", "ACTIONS_ID_TOKEN_REQUEST_TOKEN"];

/** `env` is what a step can name in `secrets`, `stepEnv` what it sees unasked, and `secrets` is redacted. */
export function jobEnvironment(
  context: JobContext,
  project: Project,
): Required<Pick<RunEnvironment, "env" | "stepEnv" | "secrets">> {
  const credentials = credentialsOf(context);
  const all = Object.entries({ ...process.env, PATH: pathWithAgents() }).filter(([name]) => !RUNNERS_OWN.test(name));
  const secretNames = [...TOKENS, ...secretVariables(context, project)];
  const shown = all.filter(
    ([name, value]) => !secretNames.includes(name) && !credentials.some((one) => value.includes(one)),
  );
  const values = [...secretNames, "ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN"].flatMap(
    (name) => process.env[name] ?? [],
  );
  return {
    env: Object.fromEntries(all),
    stepEnv: Object.fromEntries(shown),
    secrets: [...credentials, ...values],
  };
}

/** What a step's `permissions` add. */
export function grantedVariables({ author }: JobContext, { permissions = {}, secrets }: Frame): Environment {
  const wantsToken = Object.entries(permissions).some(([scope, level]) => scope !== "id-token" && level !== "none");
  const oidc = permissions["id-token"] === "write" ? OIDC : [];
  return {
    ...(wantsToken && gitCredentials(author)),
    ...(wantsToken && !secrets.includes("GH_TOKEN") && { GH_TOKEN: author.token }),
    ...Object.fromEntries(oidc.map((name) => [name, process.env[name]])),
  };
}

/** The variables that the Actions file fills from `secrets`. A job has no other way to tell them from the rest. */
function secretVariables({ actions }: JobContext, project: Project): string[] {
  const within = (node: Json): string[] => {
    if (typeof node !== "object" || node === null) return [];
    const variables = isRecord(node) && isRecord(node.env) ? Object.entries(node.env) : [];
    const secret = variables.filter(([, value]) => /\$\{\{.*\bsecrets\b/is.test(String(value)));
    return [...secret.map(([name]) => name), ...Object.values(node).flatMap(within)];
  };
  const path = `${ACTIONS_FOLDER}/${actions.file}`;
  const text = project.read(path);
  return text === undefined ? [] : within(parseDataFile(path, text));
}
