import { UserError } from "../../base/errors.js";
import { isRepository } from "../../clients/git/repository.js";
import { commitAdvice } from "../../features/setup/commit-advice.js";
import { firstFiles, settingsWith } from "../../features/setup/first-files.js";
import { openerOfPulls } from "../../features/setup/needs.js";
import { entryFor } from "../../features/setup/new-workflow.js";
import { hasHostSkill, hostSkillFiles } from "../../features/setup/skill.js";
import { STARTER_NAME } from "../../features/setup/templates.js";
import { writeChanges } from "../../workflow/compile/project.js";
import { type Update, updateCompiled } from "../../workflow/compile/update.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { accepts } from "../ask.js";
import type { Handler, Reply } from "../define.js";
import { type GitHubFlags, requireSecretValues, type SetOnGitHub, setUpGitHub } from "../init-github.js";
import { askChoices } from "../init-questions.js";
import { updateReply } from "./compile.js";
import { examine, verdictText } from "./doctor.js";

interface Options extends GitHubFlags {
  builtin?: string[];
  skill?: boolean;
}

const SKILL_OFFER = "Add the skill that teaches coding agents to write and run workflows?";
const COMMENT_APPROVALS =
  "This repository's plan has no required reviewers, so approvals are by comment: anyone with write access can " +
  "answer `/baton approve`, unless the step lists its `approvers`.";
const CI_NOTE =
  "CI on Baton's pull requests waits until someone with write access approves its runs. " +
  "To have it start by itself, give Baton an App's token in github.token.";

export const init: Handler<Options> = async (_args, options) => {
  const before = await openProject();
  if (!isRepository(before.root)) {
    throw new UserError(`${before.cwd} is not in a git repository`, "Run `git init` first.");
  }
  if (options.skill && !(options.builtin || options.reviewer || options.secret)) return addSkill(before);
  requireSecretValues(options);
  const first = firstFiles(before, await askChoices(before, options));
  const wantsSkill = options.skill || (!hasHostSkill(before.root) && (await accepts(SKILL_OFFER, options)));
  let { project, update } = await write(
    before,
    new Map([...first, ...(wantsSkill ? hostSkillFiles(before.root) : [])]),
  );
  const done = await setUpGitHub(project, update.workflows, options);
  if (done.needsCommentApprovals)
    ({ project, update } = await write(project, settingsWith(project, { approvals: "comment" }), update));

  const checks = await examine({});
  const workflows = update.workflows.flatMap(({ workflow }) => workflow ?? []);
  const closing = [
    ...doneText(done),
    `\n${verdictText(checks)}`,
    ...(openerOfPulls(workflows, project.settings) ? [`\n${CI_NOTE}`] : []),
    ...(await nextSteps(project, update)),
  ];
  const { environments, secrets, warnings } = done;
  const result = { ...update, warnings: [...update.warnings, ...warnings] };
  return updateReply(project, result, closing, { environments, secrets, checks });
};

function addSkill({ root }: Project): Reply {
  const files = hostSkillFiles(root);
  writeChanges(root, files);
  const written = [...files.keys()];
  const text = written.length > 0 ? written.map((path) => `wrote   ${path}`).join("\n") : "The skill is installed.";
  return { json: { ok: true, written }, text };
}

/** Writes the files, and then what they compile to. */
async function write({ root }: Project, files: Map<string, string>, earlier?: Update) {
  writeChanges(root, files);
  const project = await openProject();
  const update = updateCompiled(project);
  const written = [...new Set([...(earlier?.written ?? []), ...files.keys(), ...update.written])];
  return { project, update: { ...update, written, removed: [...(earlier?.removed ?? []), ...update.removed] } };
}

function doneText({ secrets, allowedPulls, environments, needsCommentApprovals }: SetOnGitHub): string[] {
  return [
    ...secrets.map((name) => `The repository now has the secret ${name}.`),
    ...(allowedPulls ? ["Actions may now open pull requests."] : []),
    ...environments.map((name) => `The environment ${name} now has required reviewers.`),
    ...(needsCommentApprovals ? [COMMENT_APPROVALS] : []),
  ];
}

async function nextSteps(project: Project, { written, removed }: Update): Promise<string[]> {
  if (written.length + removed.length === 0) return ["\nThe files are up to date."];
  const push = await commitAdvice(project, written);
  const tryIt = project.settings.github.builtins.includes("fix")
    ? "  Then comment on an issue: /fix (it works once these files are on the default branch)"
    : written.includes(entryFor(STARTER_NAME)) && `  baton run ${STARTER_NAME}  # or from the Actions tab`;
  const steps = [push && `  ${push}`, tryIt].flatMap((step) => step || []);
  return steps.length > 0 ? ["\nNext:", ...steps] : [];
}
