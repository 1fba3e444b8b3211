// Gathers what was done in a project lately, from every source.
import { messageOf, UserError } from "../../base/errors.js";
import { looksSecret } from "../../base/secrets/names.js";
import { BOOKKEEPER, Git } from "../../clients/git/git.js";
import { resolveCommit } from "../../clients/git/history.js";
import { recentCommits } from "../../clients/git/history-recent.js";
import { isRepository, openRepository } from "../../clients/git/repository.js";
import { listRuns } from "../../runtime/journal/listing.js";
import { LONGEST_INPUT } from "../../runtime/journal/summary.js";
import type { Activity } from "./activity.js";
import { excerpt, withoutSecrets } from "./secrets.js";
import { readTranscript, type Scope } from "./transcripts.js";

/** Roughly the bytes of memory that the activities may take. Past it the oldest are left out. */
const ROOM = 24 * 2 ** 20;
const MOST_FILES = 20;

export interface History {
  /** Oldest first. */
  activities: Activity[];
  /** Later than was asked for, if the oldest activities had to be left out. */
  since: number;
  /** The transcripts that held nothing in scope. */
  unused: Set<string>;
}

export async function readActivities(asked: Scope, transcripts: string[]): Promise<History> {
  const scope = { ...asked };
  const kept = new Map<string, Activity>();
  const unused = new Set(transcripts);
  let used = 0;
  const oldestFirst = () => [...kept].sort(([, one], [, other]) => one.at - other.at);
  for await (const activity of everyActivity(scope, transcripts, (path) => unused.delete(path))) {
    // A resumed session's file repeats the requests of the one before.
    const key = `${activity.source} ${activity.at} ${activity.text.slice(0, 80)}`;
    if (activity.at < scope.since || kept.has(key)) continue;
    kept.set(key, activity);
    used += sizeOf(activity);
    if (used <= ROOM) continue;
    for (const [oldKey, old] of oldestFirst()) {
      if (used <= 0.9 * ROOM) break;
      kept.delete(oldKey);
      used -= sizeOf(old);
      scope.since = old.at;
    }
  }
  return { activities: oldestFirst().map(([, activity]) => activity), since: scope.since, unused };
}

function sizeOf({ text, moves, files = [] }: Activity): number {
  return [...moves.map(({ detail }) => detail), ...files].reduce(
    (sum, { length }) => sum + 200 + length,
    600 + text.length,
  );
}

async function* everyActivity(
  scope: Scope,
  transcripts: string[],
  onUse: (path: string) => void,
): AsyncGenerator<Activity> {
  if (isRepository(scope.root)) {
    yield* runsByHand(scope.root);
    yield* commits(scope);
  }
  for (const path of transcripts) {
    try {
      for await (const activity of readTranscript(path, scope)) {
        onUse(path);
        yield activity;
      }
    } catch (error) {
      throw new UserError(`cannot read the transcript ${path}: ${messageOf(error)}`, undefined, { cause: error });
    }
  }
}

async function* runsByHand(root: string): AsyncGenerator<Activity> {
  for (const { run, workflow, started, trigger, rehearsal, inputs } of await listRuns(await openRepository(root))) {
    if (rehearsal || (trigger !== "manual" && trigger !== "command")) continue;
    // A value that the summary cut short can no more be repeated than a secret can.
    const known = Object.entries(inputs).map(([name, value]) => [
      name,
      value.length >= LONGEST_INPUT || (value !== "" && looksSecret(name)) ? "‹UNKNOWN›" : withoutSecrets(value),
    ]);
    yield {
      source: "run",
      id: run,
      at: Date.parse(started),
      text: workflow,
      moves: [],
      inputs: Object.fromEntries(known),
    };
  }
}

async function* commits({ root, since }: Scope): AsyncGenerator<Activity> {
  const git = new Git(root);
  if (!(await resolveCommit(git, "HEAD"))) return;
  for await (const { commit, author, at, subject, files } of recentCommits(git, since)) {
    if (author === BOOKKEEPER.name || author.endsWith("[bot]") || /^(?:fixup|squash)! /.test(subject)) continue;
    yield { source: "git", id: commit, at, text: excerpt(subject, 200), moves: [], files: files.slice(0, MOST_FILES) };
  }
}
