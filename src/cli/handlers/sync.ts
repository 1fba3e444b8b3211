// sync and prune.

import { UsageError } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { table } from "../../base/text/table.js";
import { findRun } from "../../runtime/journal/catalog.js";
import { listOriginRuns, listRuns } from "../../runtime/journal/listing.js";
import { syncMemories } from "../../runtime/memory/sync.js";
import { expiredRuns, KEPT_SECONDS, pruneHere, pruneOnOrigin, withUniqueWork } from "../../runtime/prune.js";
import type { Consent } from "../../runtime/sharing-rules.js";
import { sync as exchange } from "../../runtime/sync.js";
import { removeUnmadeForks } from "../../runtime/unmade-forks.js";
import { named } from "../../runtime/workspace/files.js";
import { openProject } from "../../workflow/project/project.js";
import { during } from "../activity.js";
import { canAsk, confirm } from "../ask.js";
import { agreesToPublish } from "../consent.js";
import { EXIT, type Handler } from "../define.js";
import { durationFlag, numberFlag } from "../flags.js";
import { DECLINED } from "../notes.js";
import { localEnvironment } from "../session.js";

export const sync: Handler<{ keep?: string; fetchOnly?: boolean }> = async ([selector], { keep, fetchOnly, yes }) => {
  if (keep !== undefined && keep !== "local" && keep !== "origin")
    throw new UsageError(`--keep takes local or origin, not "${keep}"`);
  if (keep && selector === undefined)
    throw new UsageError("--keep needs the run whose conflict it settles", `baton sync <run> --keep ${keep}`);
  const environment = await localEnvironment(await openProject());
  const only = selector === undefined ? undefined : await findRun(environment.repo, selector);
  const consent: Consent = (ids, commits) => agreesToPublish(`Sharing ${count(ids.length, "run")}`, commits, { yes });
  const runs = await during("Syncing runs with origin", () =>
    exchange(environment, { only, keep, fetchOnly, consent }),
  );
  const memory = await during("Syncing memory", () => syncMemories(environment.repo, { only, fetchOnly }));
  const all = [...runs, ...memory.map((synced) => ({ run: "memory", ...synced }))];
  const rows = all.map(({ run, workflow, result, message }) => [
    result,
    oneLine(run),
    oneLine(workflow),
    oneLine(message ?? ""),
  ]);
  const failed = all.some(({ result }) => result === "conflict" || result === "refused");
  return {
    json: { runs, memory },
    text: table(rows, 0) || "Every run is the same here and on origin.",
    exitCode: failed ? EXIT.failed : EXIT.done,
  };
};

interface PruneOptions {
  olderThan?: string;
  keep?: string;
  origin?: boolean;
  dryRun?: boolean;
  force?: boolean;
}

export const prune: Handler<PruneOptions> = async ([workflow], options) => {
  const keep = numberFlag("--keep", options.keep);
  const olderThan = durationFlag("--older-than", options.olderThan) ?? (keep === undefined ? KEPT_SECONDS : 0);
  const retention = { olderThan, keep: keep ?? 0 };
  const environment = await localEnvironment(await openProject());
  const { repo } = environment;
  if (!options.dryRun) await removeUnmadeForks(repo);
  const expired = expiredRuns(await listRuns(repo, workflow), retention, Date.now());
  const kept = options.force ? [] : await withUniqueWork(repo, expired);
  const isLetGo = ({ run }: { run: string }) => !kept.some((one) => one.run === run);
  const here = expired.filter(isLetGo);
  const there = options.origin
    ? expiredRuns(
        await during("Listing runs on origin", () => listOriginRuns(repo, workflow)),
        retention,
        Date.now(),
      ).filter(isLetGo)
    : [];
  const what = (runs = here) =>
    `${count(runs.length, "ended run")} here${options.origin ? ` and ${there.length} on origin` : ""}`;
  const json = {
    pruned: here.map(({ run }) => run),
    pruned_on_origin: there.map(({ run }) => run),
    kept,
    dry_run: options.dryRun === true,
  };
  const notes = kept.map(({ run, worktree, paths }) => `Kept ${run}: only ${worktree} holds ${named(paths)}`);
  if (kept.length > 0) notes.push("Take the work with `baton apply <run>`, or let it go with --force.");
  if (here.length + there.length === 0)
    return { json, text: notes.join("\n") || "No ended run is old enough. --older-than and --keep choose others." };
  if (options.dryRun) {
    const ids = new Set([...json.pruned, ...json.pruned_on_origin]);
    return { json, text: [`Would remove ${what()}:`, ...ids, ...notes].join("\n") };
  }
  if (canAsk() && !(await confirm(`Remove ${what()}, with their worktrees?`, options))) return DECLINED;
  await during("Removing runs on origin", () => pruneOnOrigin(repo, there));
  const removed = await during("Removing runs", () => pruneHere(environment, here));
  json.pruned = removed.map(({ run }) => run);
  return { json, text: [`Removed ${what(removed)}.`, ...notes].join("\n") };
};
