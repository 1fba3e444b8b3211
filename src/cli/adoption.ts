// `--adopt`: the run's workflow as its file is now.
import { UsageError } from "../base/errors.js";
import type { Decision } from "../runtime/api.js";
import type { Run } from "../runtime/journal/run.js";
import type { Project } from "../workflow/project/project.js";
import { requireWorkflow } from "../workflow/project/workflows.js";
import { inputsFrom } from "./flags.js";

export interface EditOptions {
  adopt?: boolean;
  input?: string[];
}

export function editOf(project: Project, run: Run, { adopt, input }: EditOptions): Decision["adopt"] {
  if (!adopt && input) throw new UsageError("--input gives an input that an edit added", "Add --adopt.");
  if (!adopt) return undefined;
  const { entry } = run.pinned.pin;
  const path = /^(builtin:|\/)/.test(entry) ? entry : `${project.root}/${entry}`;
  return { project, loaded: requireWorkflow(project, path), inputs: inputsFrom(undefined, input) };
}

export function adoptedText(run: Run, changed: string[]): string {
  return `Adopted ${run.pinned.pin.entry}; ${changed.length > 0 ? `changed: ${changed.join(", ")}` : "no step changed"}`;
}
