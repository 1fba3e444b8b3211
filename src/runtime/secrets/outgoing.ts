// What a branch must pass before a run pushes it.

import { nextCommand } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { commonGround, newObjects } from "../../clients/git/bundles.js";
import { PushRefused } from "../../clients/git/push.js";
import { hasOrigin } from "../../clients/git/repository.js";
import { unpushedCommits } from "../../clients/git/unpushed.js";
import { Foresight } from "../../workflow/plan/foresight.js";
import { actionsOf, descriptorOf } from "../../workflow/step-types/index.js";
import type { Run } from "../journal/run.js";
import { secretIn } from "./files.js";

/** In the run's folder, so that it is this person's word and does not travel. */
const AGREED = "agreed";

/** The person's own commits that a branch of this run would publish, and that they have not agreed to. */
export async function commitsToAgreeTo({ state, journal, environment }: Run): Promise<string[]> {
  const sight = new Foresight(state.workflow, state.root.scope.inputs, environment.settings.inputs);
  const actions = sight.reachable().flatMap(actionsOf);
  const pushes = actions.some((action) => descriptorOf(action).permissions.contents === "write");
  if (!pushes || state.start.stubs || journal.folder.read(AGREED) !== "") return [];
  const { git } = environment.repo;
  return (await hasOrigin(git)) ? [...(await unpushedCommits(git, [state.start.base.commit])).values()] : [];
}

export function noteAgreement({ journal, state }: Run): void {
  journal.writing(() => journal.folder.write(AGREED, state.start.base.commit));
}

async function requireAgreement(run: Run): Promise<void> {
  const commits = await commitsToAgreeTo(run);
  if (commits.length === 0) return;
  throw new PushRefused(
    `the run rests on work that origin lacks (${count(commits.length, "commit")}), so nothing was pushed`,
    nextCommand("Agree to publish it", "resume", run.id, "--yes"),
  );
}

/** Whether this process works on a runner, whose checkout is nobody's own. */
export function isOnRunner({ state, writer }: Run): boolean {
  return state.executors.get(writer)?.actions !== undefined;
}

/** Throws unless `commit` may go to origin, which has `tips`. */
export async function requirePublishable(run: Run, commit: string, tips: string[]): Promise<void> {
  const { git } = run.environment.repo;
  if (!isOnRunner(run)) await requireAgreement(run);
  const known = [...tips, ...(await commonGround(git, run.state.start.base.commit))];
  const leak = await secretIn(run, git, await newObjects(git, commit, known));
  if (leak) throw new PushRefused(`a secret would be published, so nothing was pushed: ${leak}`);
}
