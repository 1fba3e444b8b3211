import { oneLine } from "../../base/text/plain.js";
import { Git } from "../../clients/git/git.js";
import { uncommittedAmong } from "../../clients/git/history.js";
import { isRepository } from "../../clients/git/repository.js";
import { planDelete } from "../../features/registry/remove.js";
import { changesJson, changesText } from "../../features/registry/report.js";
import { readVersions } from "../../features/versions/history.js";
import { applyRollback, planRollback } from "../../features/versions/rollback.js";
import { diffText } from "../../report/diff-text.js";
import { writeChanges } from "../../workflow/compile/project.js";
import { openProject } from "../../workflow/project/project.js";
import { findWorkflow } from "../../workflow/project/workflows.js";
import { confirm } from "../ask.js";
import type { Handler } from "../define.js";
import { DECLINED, tell, warn } from "../notes.js";

export const rollback: Handler<object> = async ([given = "", version = ""], options) => {
  const project = await openProject();
  const history = await readVersions(project, given);
  const plan = await planRollback(project, history, version);
  const { name, from, changes, diff, kept } = plan;
  const json = { workflow: name, from, commit: null, ...changesJson(changes), diff };
  for (const path of kept)
    warn(`${path} has changed since ${version}, and stays as it is now. Roll it back by its path.`);
  if (changes.size === 0) return { json, text: `${name} is already as it was at ${oneLine(version)}.` };
  tell(`${diffText(diff)}\n\nFiles\n${changesText(changes)}\n`);
  if (!(await confirm(`Roll ${name} back to ${version}, in a new commit?`, options))) return DECLINED;
  const commit = await applyRollback(history, plan);
  return {
    json: { ...json, commit },
    text: `Rolled ${name} back to ${oneLine(version)} in commit ${commit.slice(0, 7)}.`,
  };
};

export const remove: Handler<object> = async ([given = ""], options) => {
  const project = await openProject();
  const entry = findWorkflow(project, given);
  const changes = planDelete(project, entry);
  const json = changesJson(changes);
  tell(changesText(changes));
  const inRepository = isRepository(project.root);
  const unsaved = inRepository ? await uncommittedAmong(new Git(project.root), json.removed) : json.removed;
  if (unsaved.length > 0) warn(`git cannot bring back what is not committed: ${unsaved.join(", ")}`);
  if (!(await confirm(`Delete ${entry}?`, options))) return DECLINED;
  writeChanges(project.root, changes);
  return { json, text: `Deleted ${oneLine(entry)}. Its runs and its history stay.` };
};
