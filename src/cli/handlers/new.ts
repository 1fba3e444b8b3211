import { UsageError } from "../../base/errors.js";
import { style } from "../../base/text/style.js";
import {
  entryFor,
  fromBuiltin,
  fromTemplate,
  requireBuiltin,
  requireFreeName,
} from "../../features/setup/new-workflow.js";
import { recompile, writeChanges } from "../../workflow/compile/project.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler } from "../define.js";

export const newWorkflow: Handler<{ template?: string; from?: string }> = async ([given], { template, from }) => {
  if (template && from) throw new UsageError("--template and --from cannot be used together", "Leave one out.");
  const name = given ?? (from && requireBuiltin(from));
  if (!name) throw new UsageError("the new workflow needs a name", "For example: baton new nightly");
  const project = await openProject();
  requireFreeName(project, name);

  const files = from ? fromBuiltin(name, from) : fromTemplate(name, template ?? "basic");
  const compiled = recompile({ ...project, read: (path) => files.get(path) ?? project.read(path) }, entryFor(name));
  const changes = new Map([...files, ...compiled]);
  writeChanges(project.root, changes);

  const written = [...changes.keys()];
  const next = `Edit ${entryFor(name)}, then try \`baton plan ${name}\` and \`baton run ${name}\`.`;
  return {
    json: { name, path: entryFor(name), written },
    text: [...written.map((path) => `${style.green("wrote")}   ${path}`), next].join("\n"),
  };
};
