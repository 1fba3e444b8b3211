import { messageOf, UserError } from "../../base/errors.js";
import { fitComment } from "../../base/text/markdown.js";
import { connect } from "../../clients/github/client.js";
import { findToken } from "../../clients/github/local.js";
import { originTarget, propose } from "../../clients/github/propose.js";
import { addReaction } from "../../clients/github/reactions.js";
import type { Address } from "../../features/registry/address.js";
import type { Entry } from "../../features/registry/index-file.js";
import { type Installation, planRelease } from "../../features/registry/install.js";
import { INSTALLED } from "../../features/registry/ratings.js";
import { requireEntry, requireRelease } from "../../features/registry/registry.js";
import { installationJson, installationMarkdown, installationText, titleOf } from "../../features/registry/report.js";
import { usesCompiledFiles, writeChanges } from "../../workflow/compile/project.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { projectAt } from "../../workflow/project/project-at-commit.js";
import { during } from "../activity.js";
import { confirm } from "../ask.js";
import type { Handler } from "../define.js";
import { DECLINED, tell, warn } from "../notes.js";
import { chooseAddress, openAt, type RegistryOptions } from "./community-open.js";

export interface InstallOptions extends RegistryOptions {
  pr?: boolean;
  markers?: boolean;
}

export const install: Handler<InstallOptions> = async ([given = ""], options) => {
  const [name = "", version] = given.split(/@(.+)/);
  const checkout = await openProject();
  const registry = await openAt(await chooseAddress(checkout, options), options);
  const entry = requireEntry(registry, name);
  const release = requireRelease(entry, version);
  const target = options.pr ? await during("Fetching origin", () => originTarget(checkout.root)) : undefined;
  const project = target ? projectAt(checkout, target.git, target.base.commit) : checkout;
  const installation = await planRelease(project, registry, entry, release);
  const title = titleOf({ name, version: release.version });
  const json = installationJson(installation);
  if (installation.changes.size === 0) return { json, text: `${title} is already installed.` };

  present([installation], options);
  if (!(await confirm(target ? `Open a pull request that installs ${title}?` : `Install ${title}?`, options)))
    return DECLINED;
  const pull =
    target &&
    (await propose(target, {
      branch: `baton/install/${name}`,
      title: `Install ${title}`,
      body: fitComment(installationMarkdown(installation)),
      files: installation.changes,
    }));
  if (!pull) writeChanges(project.root, installation.changes);
  if (project.settings.countInstalls && !options.offline)
    await during("Counting the install", () => countInstall(registry.address, entry));
  const text = pull
    ? `${pull.updated ? "Updated" : "Opened"} ${pull.url}`
    : `Installed ${title}. ${nextStep(project, installation)}`;
  return { json: { ...json, pull_request: pull }, text };
};

/** Shows what would change. Throws if that cannot be done without a person's help. */
export function present(installations: Installation[], { markers }: InstallOptions): void {
  for (const installation of installations) tell(`${installationText(installation)}\n`);
  const conflicts = installations.flatMap((installation) => installation.conflicts);
  if (conflicts.length === 0 || markers) return;
  const error = new UserError(
    `the new version conflicts with your edits in ${conflicts.join(", ")}`,
    "Nothing was written. Add --markers to write both sides into the file, and choose between them there.",
  );
  error.details = { conflicts };
  throw error;
}

export function nextStep(project: Project, { name, conflicts }: Installation): string {
  if (conflicts.length > 0) return `Settle the conflicts in ${conflicts.join(", ")}, then run \`baton validate\`.`;
  const onGitHub = usesCompiledFiles(project) ? "commit the files" : "use `baton compile`";
  return `Run it with \`baton run ${name}\`, or ${onGitHub} to run it on GitHub.`;
}

async function countInstall(address: Address, { issue }: Entry): Promise<void> {
  if (address.kind !== "remote" || !address.repo || issue === undefined) return;
  try {
    const token = await findToken();
    if (token) await addReaction(connect(token, address.repo), issue, INSTALLED, { retries: 0 });
  } catch (error) {
    warn(`the install was not counted: ${messageOf(error)}`);
  }
}
