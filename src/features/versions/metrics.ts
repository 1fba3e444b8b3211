// How each version's runs went.
import { blobsAt } from "../../clients/git/history-files.js";
import { openRepository } from "../../clients/git/repository.js";
import { withExpiries } from "../../runtime/journal/expiry.js";
import { listRuns } from "../../runtime/journal/listing.js";
import { listPruned, type RunFigures, withPruned } from "../../runtime/journal/pruned.js";
import type { History, Version } from "./history.js";

/** All but `runs` are over the runs that have ended: a share, and means. Each is `null` where nothing is known. */
export interface Metrics {
  runs: number;
  success_rate: number | null;
  seconds: number | null;
  tokens: number | null;
  cost: number | null;
}

/**
 * A run counts for the `version` that it ran. Where several commits have that `version`, or none, it counts for the one
 * whose text was checked out, else for the newest. Pruned runs count, and rehearsals don't.
 */
export async function runsByVersion({ git, versions }: History): Promise<Map<Version, RunFigures[]>> {
  const byVersion = new Map<Version, RunFigures[]>();
  if (versions.length === 0) return byVersion;
  const repo = await openRepository(git.cwd);
  const pathOf = new Map(versions.toReversed().flatMap(({ name, path }) => (name ? [[name, path]] : [])));
  for (const [name, path] of pathOf) {
    const runs = withPruned((await listRuns(repo, name)).map(withExpiries), await listPruned(repo, name)).filter(
      ({ rehearsal }) => !rehearsal,
    );
    const blobs = await blobsAt(
      git,
      runs.map(({ base }) => base),
      path,
    );
    runs.forEach((run, index) => {
      const fitting = versions.filter((one) => one.name === name && one.version === run.version);
      const version = fitting.find(({ blob }) => blob === blobs[index]) ?? fitting[0];
      if (version && !byVersion.get(version)?.push(run)) byVersion.set(version, [run]);
    });
  }
  return byVersion;
}

export function metricsOf(runs: RunFigures[] = []): Metrics {
  const ended = runs.filter(({ status }) => status === "success" || status === "failed" || status === "aborted");
  const mean = (measure: (run: RunFigures) => number | null) => {
    const known = ended.map(measure).filter((value) => value !== null);
    return known.length === 0 ? null : Number((known.reduce((sum, value) => sum + value, 0) / known.length).toFixed(6));
  };
  // Beside runs whose usage is unknown, the zero of one that never reached a model would pass for the version's mean.
  const meanUsage = (name: "tokens" | "cost") => {
    const isPartlyKnown = ended.some(({ usage }) => usage[name] === null);
    return mean(({ usage }) => (isPartlyKnown && !usage.tokens && !usage.cost ? null : usage[name]));
  };
  return {
    runs: runs.length,
    success_rate: mean(({ status }) => Number(status === "success")),
    seconds: mean(({ usage }) => usage.seconds),
    tokens: meanUsage("tokens"),
    cost: meanUsage("cost"),
  };
}
