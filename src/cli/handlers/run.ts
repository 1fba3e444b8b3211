import type { Origin } from "../../engine/events.js";
import { requireVersioned } from "../../features/versions/load.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import type { Handler } from "../define.js";
import { inputsFrom, numberFlag } from "../flags.js";
import { type LaunchOptions, launch } from "../launch.js";

interface RunOptions extends LaunchOptions {
  input?: string[];
  pr?: string;
  dryRun?: boolean;
}

export const run: Handler<RunOptions> = async ([name = "", document], options) => {
  const { project, loaded } = await requireVersioned(await openProject(), name);
  const inputs = inputsFrom(document, options.input, loaded.workflow);
  const origin = await pullOrigin(project, numberFlag("--pr", options.pr?.replace(/^#/, ""), { least: 1 }));
  if (options.dryRun) return (await import("./dry-run.js")).dryRun(project, loaded.workflow, inputs, origin);
  // The rest of `loaded` holds the parsed file, which a long run need not keep in memory.
  const { entry, files, workflow } = loaded;
  return launch(project, { entry, files, workflow }, inputs, options, { origin });
};

async function pullOrigin({ root }: Project, number: number | undefined): Promise<Partial<Origin>> {
  if (number === undefined) return {};
  const [{ connectFromCheckout }, { lookUpPull }] = await Promise.all([
    import("../../clients/github/local.js"),
    import("../../clients/github/pulls.js"),
  ]);
  const { base, head } = await lookUpPull(await connectFromCheckout(root), number);
  return { pr: { number, base, head }, issue: number };
}
