import { count } from "../../base/text/amounts.js";
import { installationJson, installationText, stepOf } from "../../features/registry/report.js";
import { planUpdates } from "../../features/registry/updates.js";
import { writeChanges } from "../../workflow/compile/project.js";
import { openProject } from "../../workflow/project/project.js";
import { confirm } from "../ask.js";
import type { Handler } from "../define.js";
import { DECLINED } from "../notes.js";
import { type InstallOptions, nextStep, present } from "./community-install.js";
import { type RegistryOptions, registriesOf } from "./community-open.js";

const UP_TO_DATE = { json: [], text: "No installed workflow has a newer version." };

export const outdated: Handler<RegistryOptions> = async ([name], options) => {
  const project = await openProject();
  const updates = await planUpdates(project, { only: name, ...registriesOf(project, options) });
  if (updates.length === 0) return UP_TO_DATE;
  const text = [...updates.map(installationText), "`baton community update` applies this."].join("\n\n");
  return { json: updates.map(installationJson), text };
};

export const update: Handler<InstallOptions> = async ([name], options) => {
  const project = await openProject();
  const updates = await planUpdates(project, { only: name, ...registriesOf(project, options) });
  if (updates.length === 0) return UP_TO_DATE;
  present(updates, options);
  if (!(await confirm(`Update ${count(updates.length, "workflow")}?`, options))) return DECLINED;
  for (const { changes } of updates) writeChanges(project.root, changes);
  const lines = updates.map(
    (one) => `Updated ${stepOf(one)}.${one.conflicts.length > 0 ? ` ${nextStep(project, one)}` : ""}`,
  );
  return { json: updates.map(installationJson), text: lines.join("\n") };
};
