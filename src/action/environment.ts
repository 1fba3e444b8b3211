// What a step may see of the job's environment.

import { type GitHub, gitCredentials } from "../github/client.js";
import { parseDataFile } from "../language/data-file.js";
import type { Json, Permissions } from "../language/model.js";
import { isRecord } from "../language/values.js";
import type { Environment } from "../steps/context.js";

/** Inputs, the runner's own tokens, and the files through which a step could change later steps of the job. */
const PRIVATE =
  /^(?:INPUT_|ACTIONS_|STATE_|GITHUB_(?:ENV|PATH|OUTPUT|STATE|STEP_SUMMARY|TOKEN)$|GH_(?:ENTERPRISE_)?TOKEN$)/i;
const OIDC = ["ACTIONS_ID_TOKEN_REQUEST_URL", "ACTIONS_ID_TOKEN_REQUEST_TOKEN"];

export interface Access {
  secrets: string[];
  permissions?: Permissions;
}

/** `secretNames` are the variables that hold secrets. A step is given those that it names. */
export function stepEnvironment(env: Environment, github: GitHub, secretNames: string[], step: Access): Environment {
  const isShown = ([name, value = ""]: [string, string | undefined]) =>
    !PRIVATE.test(name) &&
    !value.includes(github.token) &&
    (!secretNames.includes(name) || step.secrets.includes(name));
  const shown = Object.fromEntries(Object.entries(env).filter(isShown));
  const granted = Object.entries(step.permissions ?? {}).filter(([, level]) => level !== "none");
  const oidc = step.permissions?.["id-token"] === "write" ? OIDC : [];
  const wantsToken = granted.some(([scope]) => scope !== "id-token");
  return {
    ...shown,
    ...(wantsToken && { GH_TOKEN: github.token, ...gitCredentials(github) }),
    ...Object.fromEntries(oidc.map((name) => [name, env[name]])),
  };
}

/** The variables that an Actions file fills from `secrets`. A job cannot tell them from other variables otherwise. */
export function secretVariables(path: string, text: string): string[] {
  const within = (node: Json): string[] => {
    if (typeof node !== "object" || node === null) return [];
    const own = isRecord(node) && isRecord(node.env) ? Object.entries(node.env) : [];
    const names = own.filter(([, value]) => /\$\{\{.*\bsecrets\b/is.test(String(value))).map(([name]) => name);
    return [...names, ...Object.values(node).flatMap(within)];
  };
  return [...new Set(within(parseDataFile(path, text)))];
}
