// `mode: dashboard`: the page of origin's runs, for a later step to publish.
import { resolve } from "node:path";
import { UserError } from "../base/errors.js";
import { count } from "../base/text/amounts.js";
import { RUNS, SEEN } from "../clients/git/journal.js";
import { setRefs, tipOf } from "../clients/git/refs.js";
import { repositoryUrl } from "../clients/github/client.js";
import { writeDashboard } from "../features/dashboard/file.js";
import type { Source } from "../features/dashboard/source.js";
import { openByName } from "../runtime/journal/catalog.js";
import { listOriginRuns } from "../runtime/journal/listing.js";
import { listPruned } from "../runtime/journal/pruned.js";
import type { Mode } from "./context.js";
import { log } from "./log.js";
import { openProjectContext } from "./project-context.js";

export const dashboard: Mode = async (context) => {
  const { inputs, github, root } = context;
  if (!inputs.path) throw new UserError("`mode: dashboard` needs a `path`", "For example: path: _site/index.html");
  const { environment } = await openProjectContext(context);
  const { git } = environment.repo;
  const source: Source = {
    project: `${github.repo.owner}/${github.repo.repo}`,
    url: repositoryUrl(github),
    open: async (name) => {
      await setRefs(git, [[RUNS + name, await tipOf(git, SEEN + name)]]);
      return openByName(environment, name);
    },
    pruned: () => listPruned(environment.repo),
    // The sweep, which goes before this job, deals with runs whose job is gone.
    isStranded: () => false,
  };
  const written = await writeDashboard(source, await listOriginRuns(environment.repo), resolve(root, inputs.path));
  log(`Wrote ${inputs.path}: ${count(written.runs, "run")}, ${written.embedded} in full.`);
};
