// A run keeps the text of its workflow, so it goes on the same whatever happens to the files.

import { UserError } from "../../base/errors.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import type { Workflow } from "../../workflow/language/model.js";
import { LANGUAGE } from "../../workflow/language/source.js";
import type { Team } from "../../workflow/team/team.js";

export interface Pin {
  entry: string;
  /** The workflow's file and its sub-workflows', by path. */
  files: Record<string, string>;
  team: Team;
  /** The version of the language that the files were checked in. Absent for 1. */
  language?: number;
}

export interface Pinned {
  pin: Pin;
  workflow: Workflow;
}

/** The team is copied as any later reader will have it. */
export function pinOf({ entry, files }: Pick<Pin, "entry" | "files">, team: Team): Pin {
  return { entry, files, team: JSON.parse(JSON.stringify(team)), language: LANGUAGE };
}

/** The text passed `validate` when it was pinned, so no check that came later is made of it. */
export function unpin(text: string): Pinned {
  const pin: Pin = JSON.parse(text);
  const { entry, files, language = 1 } = pin;
  const read = (path: string) => (Object.hasOwn(files, path) ? files[path] : undefined);
  const { workflow, diagnostics } = loadWorkflow(entry, read, language);
  if (workflow && language <= LANGUAGE) return { pin, workflow };
  const why = diagnostics[0]?.message ?? `it is in version ${language} of the language`;
  throw new UserError(`this Baton cannot read the run's own copy of ${entry}: ${why}`, "Upgrade Baton to open it.");
}
