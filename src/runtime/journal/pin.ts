// A run keeps the text of its workflow, so it goes on the same whatever happens to the files.

import { UserError } from "../../base/errors.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import type { Workflow } from "../../workflow/language/model.js";
import type { Team } from "../../workflow/team/team.js";

export interface Pin {
  entry: string;
  /** The workflow's file and its sub-workflows', by path. */
  files: Record<string, string>;
  team: Team;
}

export interface Pinned {
  pin: Pin;
  workflow: Workflow;
}

export function unpin(text: string): Pinned {
  const pin: Pin = JSON.parse(text);
  const { workflow, diagnostics } = loadWorkflow(pin.entry, (path) =>
    Object.hasOwn(pin.files, path) ? pin.files[path] : undefined,
  );
  if (!workflow) throw new UserError(`the run's own copy of ${pin.entry} does not load: ${diagnostics[0]?.message}`);
  return { pin, workflow };
}
