import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { count } from "../../base/text/amounts.js";
import { Git } from "../../clients/git/git.js";
import { addWorktree, removeWorktree } from "../../clients/git/worktrees.js";
import { originTarget, propose } from "../../clients/github/propose.js";
import type { Installation } from "../../features/registry/install.js";
import { installationJson } from "../../features/registry/report.js";
import { planUpdates } from "../../features/registry/updates.js";
import {
  applyUpgrade,
  changesOf,
  type Upgrade,
  upgradeMarkdown,
  upgradeText,
  upgradeTitle,
} from "../../features/setup/upgrade.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { during } from "../activity.js";
import { confirm } from "../ask.js";
import type { CommonOptions, Handler, Reply } from "../define.js";
import { DECLINED, tell } from "../notes.js";
import { present } from "./community-install.js";
import { type RegistryOptions, registriesOf } from "./community-open.js";
import { updateReply } from "./compile.js";

interface Options extends RegistryOptions, CommonOptions {
  pr?: boolean;
}

const UP_TO_DATE = "Everything is up to date.";

export const upgrade: Handler<Options> = async (_args, options) => {
  const project = await openProject();
  if (options.pr) return byPullRequest(project, options);
  const installations = await newerVersions(project, project, options);
  if (installations.length > 0 && !(await confirm(`Update ${count(installations.length, "workflow")}?`, options)))
    return DECLINED;
  const done = applyUpgrade(project, installations);
  return reply(project, done, isEmpty(done) ? [UP_TO_DATE] : ["", upgradeText(done), "Commit the result."]);
};

/** Works in a scratch worktree of origin's default branch, so the checkout may be in any state. */
async function byPullRequest(checkout: Project, options: Options): Promise<Reply> {
  const target = await during("Fetching origin", () => originTarget(checkout.root));
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "baton-")));
  const folder = join(scratch, "upgrade");
  try {
    await addWorktree(target.git, new Git(folder), target.base.commit);
    const project = await openProject(folder);
    const done = applyUpgrade(project, await newerVersions(project, checkout, options));
    const unsent = reply(project, { ...done, written: [], removed: [] }, [UP_TO_DATE]);
    if (unsent.exitCode || isEmpty(done)) return unsent;
    tell(`${upgradeText(done)}\n`);
    if (!(await confirm("Open a pull request with this?", options))) return DECLINED;
    const proposal = { title: upgradeTitle(done), body: upgradeMarkdown(done), files: changesOf(folder, done) };
    const pull = await propose(target, { branch: "baton/upgrade", ...proposal });
    return reply(project, done, [`${pull.updated ? "Updated" : "Opened"} ${pull.url}`], { pull_request: pull });
  } finally {
    await removeWorktree(target.git, folder);
    rmSync(scratch, { recursive: true });
  }
}

/** A registry's relative path is read from `checkout`. */
async function newerVersions(project: Project, checkout: Project, options: Options): Promise<Installation[]> {
  const installations = await planUpdates(project, { ...registriesOf(checkout, options), skipConflicts: true });
  present(installations, {});
  return installations;
}

function isEmpty({ written, removed }: Upgrade): boolean {
  return written.length + removed.length === 0;
}

function reply(project: Project, done: Upgrade, closing: string[], more: object = {}): Reply {
  const { installations, action = null, powers } = done;
  return updateReply(project, done, closing, { action, powers, updated: installations.map(installationJson), ...more });
}
