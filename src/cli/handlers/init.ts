import { UserError } from "../../base/errors.js";
import { isRepository } from "../../clients/git/repository.js";
import { firstFiles, hostSkillFiles } from "../../features/setup/first-files.js";
import { environmentsOf } from "../../features/setup/needs.js";
import { entryFor } from "../../features/setup/new-workflow.js";
import { STARTER_NAME } from "../../features/setup/templates.js";
import { writeChanges } from "../../workflow/compile/project.js";
import { updateCompiled } from "../../workflow/compile/update.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { canAsk, confirm } from "../ask.js";
import type { CommonOptions, Handler } from "../define.js";
import { updateReply } from "./compile.js";

interface Options extends CommonOptions {
  builtin?: string[];
  reviewer?: string[];
  skill?: boolean;
}

interface Environments {
  created: string[];
  /** Those that are not known to have reviewers. */
  unconfirmed: string[];
  warnings: string[];
}

export const init: Handler<Options> = async (_args, options) => {
  const before = await openProject();
  if (!isRepository(before.root)) {
    throw new UserError(`${before.cwd} is not in a git repository`, "Run `git init` first.");
  }
  const files = new Map([...firstFiles(before, options.builtin ?? []), ...(await offerSkill(before, options))]);
  writeChanges(before.root, files);
  const project = await openProject();
  const update = updateCompiled(project);
  const names = environmentsOf(update.workflows, project.settings);
  const { created, unconfirmed, warnings } = await offerEnvironments(project, names, options);

  const written = [...files.keys(), ...update.written];
  const isChanged = written.length + update.removed.length > 0;
  const steps = [
    isChanged && "git add -A && git commit -m 'Set up Baton' && git push",
    files.has(entryFor(STARTER_NAME)) && `baton run ${STARTER_NAME}  # or from the Actions tab`,
    unconfirmed.length > 0 &&
      `baton init --reviewer LOGIN  # as an admin: gives reviewers to ${unconfirmed.join(", ")}`,
    "baton doctor  # checks environments and secrets",
  ];
  const closing = [
    ...created.map((name) => `The environment ${name} now has required reviewers.`),
    isChanged ? "\nNext:" : "The files are up to date. Next:",
    ...steps.filter(Boolean).map((step) => `  ${step}`),
  ];
  const result = { ...update, written, warnings: [...update.warnings, ...warnings] };
  return updateReply(project, result, closing, { environments: created });
};

/** An offer that nobody is there to answer is declined. */
async function accepts(question: string, options: Options): Promise<boolean> {
  return (options.yes || canAsk()) && confirm(question, options, true);
}

async function offerSkill(project: Project, options: Options): Promise<Map<string, string>> {
  const files = hostSkillFiles(project);
  const [first] = files.keys();
  const question = `Add ${first}, which teaches coding agents to write and run workflows?`;
  return first && (options.skill || (await accepts(question, options))) ? files : new Map();
}

/** With `--reviewer` a failure is an error. A mere offer that cannot be made only warns: the files are in place. */
async function offerEnvironments(project: Project, names: string[], options: Options): Promise<Environments> {
  const result: Environments = { created: [], unconfirmed: names, warnings: [] };
  if (names.length === 0 || !(options.reviewer || options.yes || canAsk())) return result;
  const { protectEnvironments, offerFor } = await import("../../features/setup/environments.js");
  try {
    const offer = await offerFor(project.root, names, options.reviewer);
    if (!offer) return result;
    const question = `Make ${offer.reviewers.join(", ")} the required reviewer of ${offer.environments.join(", ")} on GitHub?`;
    if (offer.environments.length > 0 && !options.reviewer && !(await accepts(question, options))) return result;
    await protectEnvironments(offer, project.settings);
    return { ...result, created: offer.environments, unconfirmed: [] };
  } catch (error) {
    if (options.reviewer || !(error instanceof UserError)) throw error;
    return { ...result, warnings: [`the environments were not set up: ${error.message}. ${error.hint ?? ""}`.trim()] };
  }
}
