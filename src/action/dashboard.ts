// `mode: dashboard`: the page of origin's runs, for a later step to publish.
import { resolve } from "node:path";
import { writeDashboard } from "../dashboard/file.js";
import type { Source } from "../dashboard/source.js";
import { UserError } from "../errors.js";
import { RUNS, SEEN, setRefs, tipOf } from "../git/journal.js";
import { repositoryUrl } from "../github/client.js";
import { openByName } from "../run/catalog.js";
import { listOriginRuns } from "../run/listing.js";
import { count } from "../text/amounts.js";
import type { Mode } from "./context.js";
import { log } from "./log.js";
import { openSession } from "./session.js";

export const dashboard: Mode = async (context) => {
  const { inputs, github, root } = context;
  if (!inputs.path) throw new UserError("`mode: dashboard` needs a `path`", "For example: path: _site/index.html");
  const { home } = await openSession(context);
  const { git } = home.repo;
  const source: Source = {
    project: `${github.repo.owner}/${github.repo.repo}`,
    url: repositoryUrl(github),
    open: async (name) => {
      await setRefs(git, [[RUNS + name, await tipOf(git, SEEN + name)]]);
      return openByName(home, name);
    },
    // The sweep, which goes before this job, deals with runs whose job is gone.
    isStranded: () => false,
  };
  const written = await writeDashboard(source, await listOriginRuns(home.repo), resolve(root, inputs.path));
  log(`Wrote ${inputs.path}: ${count(written.runs, "run")}, ${written.embedded} in full.`);
};
