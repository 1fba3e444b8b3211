import { basename } from "node:path";
import { printable } from "../../base/text/plain.js";
import { diffLines } from "../../clients/git/history-text.js";
import { changelogMarkdown, changelogOf } from "../../features/versions/changelog.js";
import { CUT_HISTORY, readVersions, whyNoVersions } from "../../features/versions/history.js";
import { loadVersion } from "../../features/versions/load.js";
import { diffText } from "../../report/diff-text.js";
import { type Loaded, loadWorkflow } from "../../workflow/language/load.js";
import { YAML_EXTENSION } from "../../workflow/language/paths.js";
import { diffWorkflows } from "../../workflow/plan/diff.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler, Reply } from "../define.js";
import { warn } from "../notes.js";

export const diff: Handler<{ text?: boolean }> = async ([name = "", from = "", to], options) => {
  const project = await openProject();
  const history = await readVersions(project, name);
  const before = await loadVersion(project, history, from);
  const after = to === undefined ? loadWorkflow(history.entry, project.read) : await loadVersion(project, history, to);
  const sides = { from, to: to ?? null };
  if (!options.text && before.workflow && after.workflow) {
    const changes = diffWorkflows(before.workflow, after.workflow);
    return { json: { ...sides, ...changes }, text: diffText(changes) };
  }
  if (!options.text)
    warn(`${before.workflow ? (to ?? history.entry) : from} is not a valid workflow, so lines are compared`);
  const text = await textDiff(before, after);
  return { json: { ...sides, text }, text: printable(text) || "No change." };
};

/** A unified diff of the workflow's file, whatever it was called, and of its sub-workflows. */
async function textDiff(before: Loaded, after: Loaded): Promise<string> {
  const parts = new Set([...Object.keys(before.files), ...Object.keys(after.files)]);
  const pairs = [...parts].filter((path) => path !== before.entry && path !== after.entry).map((path) => [path, path]);
  const files: string[] = [];
  for (const [old = "", current = ""] of [[before.entry, after.entry], ...pairs]) {
    const hunks = await diffLines(before.files[old] ?? "", after.files[current] ?? "");
    if (hunks) files.push(`--- a/${old}\n+++ b/${current}\n${hunks}`);
  }
  return files.join("\n");
}

export const changelog: Handler<object> = async ([name = ""]): Promise<Reply> => {
  const project = await openProject();
  const history = await readVersions(project, name);
  if (history.cut) warn(CUT_HISTORY);
  if (history.versions.length === 0) warn(whyNoVersions(history));
  const entries = changelogOf(project, history);
  const title = history.versions[0]?.name ?? basename(history.entry).replace(YAML_EXTENSION, "");
  return { json: entries, text: changelogMarkdown(title, entries) };
};
