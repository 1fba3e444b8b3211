import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { UsageError, UserError } from "../../base/errors.js";
import { count, number } from "../../base/text/amounts.js";
import { hasOrigin } from "../../clients/git/repository.js";
import { holdsOtherContent, writeDashboard } from "../../features/dashboard/file.js";
import type { Source } from "../../features/dashboard/source.js";
import { isStranded } from "../../runtime/api.js";
import { findRun, openByName } from "../../runtime/journal/catalog.js";
import { listRuns } from "../../runtime/journal/listing.js";
import { listPruned } from "../../runtime/journal/pruned.js";
import type { RunEnvironment } from "../../runtime/journal/run.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler } from "../define.js";
import { numberFlag } from "../flags.js";
import { localEnvironment } from "../session.js";

const HIGHEST_PORT = 65535;

interface DashboardOptions {
  out?: string;
  serve?: boolean;
  port?: string;
  /** This process was started by the server, for one decision. */
  carryOut?: boolean;
}

export const dashboard: Handler<DashboardOptions> = async ([selector], options) => {
  if (options.carryOut) {
    await (await import("../page-decisions.js")).carryOutOrder();
    return { json: null, text: "" };
  }
  const { out, serve } = options;
  const port = numberFlag("--port", options.port);
  if (serve && out !== undefined) throw new UsageError("--serve writes no file", "Leave out --out or --serve.");
  if (!serve && port !== undefined) throw new UsageError("--port is for --serve", "Add --serve.");
  if (port !== undefined && port > HIGHEST_PORT) throw new UsageError(`--port takes a number up to ${HIGHEST_PORT}`);
  const environment = await localEnvironment(await openProject());
  const { repo } = environment;
  const only = selector === undefined ? undefined : await findRun(repo, selector);
  const source = await localSource(environment);

  if (serve) {
    const [{ serveDashboard }, { decideApart }] = await Promise.all([
      import("../../features/dashboard/server.js"),
      import("../page-decisions.js"),
    ]);
    const url = (await serveDashboard({ source, repo, port, decide: decideApart })) + (only ? `#run=${only}` : "");
    const advice = "Whoever has this address can decide on runs as you. Press Ctrl-C to stop; runs go on.";
    return { json: { url }, text: `The dashboard is at ${url}\n${advice}` };
  }
  // Inside the git folder, the page can end up neither in a commit nor in a run's workspace.
  const path = resolve(out ?? join(repo.commonDir, "baton", "dashboard.html"));
  if (out !== undefined && holdsOtherContent(path))
    throw new UserError(
      `${out} is not a dashboard, so it was not overwritten`,
      "Name another file, or remove it first.",
    );
  const written = await writeDashboard(source, await listRuns(repo), path, only);
  const { runs, embedded, bytes } = written;
  const url = pathToFileURL(path).href;
  const holds = count(runs, "run") + (embedded < runs ? `, ${embedded} in full` : "");
  return {
    json: { ...written, url },
    text: `Wrote the dashboard (${holds}; ${number(bytes / 1000)} kB). Open it:\n${url}`,
  };
};

async function localSource(environment: RunEnvironment): Promise<Source> {
  const { root, git } = environment.repo;
  const local = {
    project: basename(root),
    open: (name: string) => openByName(environment, name),
    pruned: () => listPruned(environment.repo),
    isStranded,
  };
  if (!(await hasOrigin(git))) return local;
  const repo = await (await import("../../clients/github/local.js")).findRepository(root);
  if (!repo) return local;
  const { repositoryUrl, serverOf } = await import("../../clients/github/client.js");
  return {
    ...local,
    project: `${repo.owner}/${repo.repo}`,
    url: repositoryUrl({ server: serverOf(process.env), repo }),
  };
}
