import { count } from "../../base/text/amounts.js";
import { missingRegistryFiles, regenerateIndex } from "../../features/registry/host.js";
import { INDEX_FILE } from "../../features/registry/index-file.js";
import { changesJson, changesText } from "../../features/registry/report.js";
import { writeChanges } from "../../workflow/compile/project.js";
import { openProject } from "../../workflow/project/project.js";
import { EXIT, type Handler } from "../define.js";
import { warn } from "../notes.js";

export const init: Handler<object> = async () => {
  const project = await openProject();
  const files = missingRegistryFiles(project);
  writeChanges(project.root, files);
  const next =
    "Commit these and push them to the default branch. Others then use it with `registry: owner/repo` in baton.yaml.";
  return {
    json: changesJson(files),
    text: files.size > 0 ? `${changesText(files)}\n${next}` : "This repository is a registry already.",
  };
};

export const index: Handler<{ check?: boolean }> = async (_args, { check }) => {
  const { root } = await openProject();
  const { index, problems, changed } = regenerateIndex(root, { check });
  for (const problem of problems) warn(`left out: ${problem}`);
  const state = !changed ? "is up to date" : check ? "is out of date: run `baton community index`" : "was regenerated";
  return {
    json: { workflows: index.workflows.length, changed, problems },
    text: `${INDEX_FILE} (${count(index.workflows.length, "workflow")}) ${state}.`,
    exitCode: problems.length > 0 || (check && changed) ? EXIT.failed : EXIT.done,
  };
};
