// Whether a run on GitHub begins on an agent's work that nobody has merged.
import { agentBranchRef, isAgentBranch } from "../../clients/git/agent-branches.js";
import { readRecord } from "../../clients/git/remote-record.js";
import { wasMergedSince } from "../../clients/github/pulls.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import type { ProjectContext } from "./project-context.js";

export async function isUnmergedAgentBranch(context: ProjectContext, branch: string): Promise<boolean> {
  const { environment, git, github, payload } = context;
  if (branch === payload.repository?.default_branch) return false;
  if (isAgentBranch(environment.repo, branch)) return true;
  const text = await readRecord(git, agentBranchRef(branch));
  if (text === undefined) return false;
  const record = parseJson(text);
  // A branch may live on after its merge, and a name may be used again.
  return !(isRecord(record) && typeof record.at === "number" && (await wasMergedSince(github, branch, record.at)));
}
