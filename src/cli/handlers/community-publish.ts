import { UserError } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { code, fitComment, sections } from "../../base/text/markdown.js";
import { indent } from "../../base/text/plain.js";
import { collectPackage, folderReader, inspectPackage } from "../../features/registry/collect.js";
import { scriptsLeftBehind } from "../../features/registry/left-behind.js";
import { hashOf, sortedPaths } from "../../features/registry/package.js";
import { filesToAdd, publisherFor } from "../../features/registry/publish.js";
import { requireRightToPublish, requireVersionNumber } from "../../features/registry/published.js";
import { openRegistry } from "../../features/registry/registry.js";
import { changesText, packageMarkdown, packageText, titleOf } from "../../features/registry/report.js";
import { requireNoSecrets } from "../../features/registry/secrets.js";
import { runCases } from "../../features/testing/cases.js";
import type { Valid } from "../../features/versions/load.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { during } from "../activity.js";
import { confirm } from "../ask.js";
import type { Handler } from "../define.js";
import { DECLINED, tell, warn } from "../notes.js";
import { chooseAddress, type RegistryOptions } from "./community-open.js";

export const publish: Handler<RegistryOptions> = async ([given = ""], options) => {
  const project = await openProject();
  const loaded = requireWorkflow(project, given);
  const pkg = collectPackage(project, loaded, folderReader(project.root));
  const { name } = pkg;
  const version = requireVersionNumber(name, pkg.version);
  const { workflow } = inspectPackage(pkg);
  requireNoSecrets(pkg.files, process.env);

  const address = await chooseAddress(project, options);
  const { login, send } = await publisherFor(address, project.root);
  const registry = await during(`Reading the registry ${address.name}`, () => openRegistry(address));
  if (registry.stale) throw new UserError(`cannot publish, because ${registry.stale}`);
  requireRightToPublish(registry, { name, version, login });
  await requirePassingTests(project, loaded);

  const files = filesToAdd(registry, pkg, login);
  tell(`${packageText(workflow)}\n\nFiles\n${changesText(files)}\n`);
  const leftBehind = scriptsLeftBehind(project.root, workflow, pkg);
  for (const { step, path } of leftBehind)
    warn(`${step} calls ${path}, which stays behind. Put it in a skill that the workflow uses, or in the command.`);
  const question = `Publish ${titleOf(pkg)} to ${address.name} as ${login}? A published version cannot be changed.`;
  if (!(await confirm(question, options))) return DECLINED;
  const sha256 = hashOf(pkg.files);
  const body = fitComment(sections(`SHA-256 ${code(sha256)}`, packageMarkdown(workflow)));
  const { text, ...receipt } = await during("Publishing", () =>
    send({ name, title: `Publish ${titleOf(pkg)}`, body, files }),
  );
  return { json: { name, version, sha256, files: sortedPaths(pkg.files), left_behind: leftBehind, ...receipt }, text };
};

async function requirePassingTests(project: Project, loaded: Valid): Promise<void> {
  const cases = await during("Running its test cases", () => runCases(project, loaded, { env: process.env }));
  const failed = cases.filter(({ passed }) => !passed);
  if (failed.length > 0) {
    const reports = failed.map(({ file, name, faults }) => `${file}, "${name}":\n${indent(faults.join("\n"))}`);
    throw new UserError(`${failed.length} of ${count(cases.length, "test case")} failed`, reports.join("\n"));
  }
  if (cases.length > 0) tell(`${count(cases.length, "test case")} passed.`);
  else warn(`${loaded.workflow.name} has no test cases`);
}
