// `mode: upgrade`: keeps one pull request open with the newer versions of the installed workflows.

import { fetchDefaultBranch } from "../../clients/git/remote-branch.js";
import { marked, marker } from "../../clients/github/comments.js";
import { propose } from "../../clients/github/propose.js";
import { latestBodyFrom } from "../../clients/github/pulls.js";
import { ACTIONS_FOLDER } from "../../workflow/compile/wiring.js";
import { openProject } from "../../workflow/project/project.js";
import type { JobContext } from "../github-runs/job.js";
import { parseAddress } from "../registry/address.js";
import { sha256 } from "../registry/package.js";
import { openRegistry } from "../registry/registry.js";
import { planUpdates } from "../registry/updates.js";
import { upgradeMarkdown, upgradeTitle } from "./upgrade.js";

const BRANCH = "baton/update-workflows";
const NEEDS_COMPILING =
  "**The Actions files change too, and a job's token may not write them.** " +
  "Run `baton compile` on this branch, or `baton upgrade --pr` in its place.";

export async function followRegistry({ root, github, git, sha, log }: JobContext): Promise<void> {
  const project = await openProject(root);
  const installations = await planUpdates(project, {
    open: async (name) => openRegistry(await parseAddress(name, root)),
    warn: (text) => log.annotate("warning", text),
    skipConflicts: true,
    // It changes with the action, which only `baton upgrade` replaces.
    skipRegistry: "bundled",
  });
  if (installations.length === 0) return log.info("No installed workflow has a newer version.");
  const base = await fetchDefaultBranch(git, "origin");
  if (base.commit !== sha) return log.info(`This job does not have the tip of ${base.branch}. The next sweep will.`);
  const all = [...new Map(installations.flatMap(({ changes }) => [...changes]))];
  const files = new Map(all.filter(([path]) => !path.startsWith(`${ACTIONS_FOLDER}/`)));
  const key = `upgrade/${sha256(JSON.stringify([...files])).slice(0, 16)}`;
  const head = { owner: github.repo.owner, remote: "origin" };
  // Open or closed: a person who closed it has said no to these versions.
  if ((await latestBodyFrom(github, { ...head, branch: BRANCH }))?.startsWith(marker(key)))
    return log.info("These versions have been proposed already.");
  const told = { installations, powers: [] };
  const body = marked(key, upgradeMarkdown(told, files.size < all.length ? NEEDS_COMPILING : undefined));
  const pull = await propose({ github, git, base, head }, { branch: BRANCH, title: upgradeTitle(told), body, files });
  log.info(`${pull.updated ? "Updated" : "Opened"} ${pull.url}`);
}
