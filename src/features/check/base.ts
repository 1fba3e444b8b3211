// The repository as it is without the pull request.

import { posix } from "node:path";
import { readCommit } from "../../clients/git/facts.js";
import { resolveCommit } from "../../clients/git/history.js";
import { fetchCommits } from "../../clients/git/remote-branch.js";
import { checkAll } from "../../workflow/compile/project.js";
import type { Loaded } from "../../workflow/language/load.js";
import { BUILTIN, YAML_EXTENSION } from "../../workflow/language/paths.js";
import type { Project } from "../../workflow/project/project.js";
import { surveyCommit } from "../../workflow/project/project-at-commit.js";
import { isWorkflowPath } from "../../workflow/project/workflows.js";
import type { JobContext } from "../github-runs/job.js";

export interface Base {
  commit: string;
  project: Project;
  workflows: Loaded[];
}

/** Nothing when the event is neither a pull request nor a merge queue's. */
export async function openBase(context: JobContext, head: Project): Promise<Base | undefined> {
  const commit = await baseCommit(context);
  if (!commit) return undefined;
  const { git } = context;
  if (!(await resolveCommit(git, commit))) await fetchCommits(git, "origin", [commit]);

  const { project, paths } = surveyCommit(head, git, commit);
  const own = paths.filter(isWorkflowPath);
  const builtins = project.settings.github.builtins
    .filter((name) => !own.some((path) => posix.basename(path).replace(YAML_EXTENSION, "") === name))
    .map((name) => `${BUILTIN}${name}.yaml`);
  return { commit, project, workflows: checkAll(project, [...own, ...builtins]) };
}

/** The first parent of GitHub's test merge. The event's own `base.sha` can be older, and would show others' changes. */
async function baseCommit({ git, payload }: JobContext): Promise<string | undefined> {
  const pull = payload.pull_request;
  if (!pull) return payload.merge_group?.base_sha;
  const [first, second] = (await readCommit(git, "HEAD")).parents;
  return second && second === pull.head?.sha ? first : pull.base?.sha;
}
