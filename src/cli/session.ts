// What every command about runs starts from.

import { userInfo } from "node:os";
import { configValue } from "../clients/git/facts.js";
import { Git } from "../clients/git/git.js";
import type { Person } from "../engine/events.js";
import type { RunStatus } from "../engine/state.js";
import { type RunJson, runJson } from "../report/run-json.js";
import { runText } from "../report/run-text.js";
import { whereWorkIs, workText } from "../report/work.js";
import { isStranded, openEnvironment } from "../runtime/api.js";
import type { Run, RunEnvironment } from "../runtime/journal/run.js";
import type { Project } from "../workflow/project/project.js";
import { type CommonOptions, EXIT, type Reply } from "./define.js";

export function localEnvironment(project: Project): Promise<RunEnvironment> {
  return openEnvironment(project, process.env);
}

/** Git's name for the user, else the system's. */
export async function localPerson(root: string): Promise<Person> {
  const name = (await configValue(new Git(root), "user.name").catch(() => undefined))?.trim();
  return { name: name || process.env.USER || systemUser(), via: "cli" };
}

function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return "unknown";
  }
}

const EXIT_CODES: Record<RunStatus, number> = {
  success: EXIT.done,
  running: EXIT.done,
  failed: EXIT.failed,
  aborted: EXIT.failed,
  paused: EXIT.waiting,
  escalated: EXIT.waiting,
};

export function runReply(run: Run, options: CommonOptions): Reply & { json: RunJson } {
  const json = runJson(run, isStranded(run));
  const work = whereWorkIs(run);
  const text = options.json ? "" : [runText(run, json), workText(run.id, work)].filter(Boolean).join("\n\n");
  return { json: Object.assign(json, { workspace: run.workspace, work }), text, exitCode: EXIT_CODES[json.status] };
}
