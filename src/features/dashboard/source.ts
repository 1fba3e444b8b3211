import type { RunFigures } from "../../runtime/journal/pruned.js";
import type { Run } from "../../runtime/journal/run.js";

/** Where a dashboard's runs come from: this clone, or origin. */
export interface Source {
  project: string;
  /** The repository's page on GitHub. */
  url?: string;
  /** `name` is `<workflow>/<id>`. */
  open(name: string): Promise<Run>;
  pruned(): Promise<RunFigures[]>;
  /** Whether the run says that it is running, with nobody there. */
  isStranded(run: Run): boolean;
}
