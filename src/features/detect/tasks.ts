// Repeated tasks: requests and commits that say nearly the same thing.
import { createHash } from "node:crypto";
import { oneLine } from "../../base/text/plain.js";
import { terms } from "../../workflow/triggers/words.js";
import { type Activity, addTo, groupBy, type Habit, repetition } from "./activity.js";
import { ASSUMED_OTHERS, isBeyondChance } from "./chance.js";
import { SECRET_MARK } from "./secrets.js";
import { literal, Names, slug, textTemplate } from "./variables.js";

const LEAST_LIKENESS = 0.5;
/** "Yes, go on" and "fix typo" are said often, and are no task. A commit's files make up for one term. */
const LEAST_TERMS = { request: 3, commit: 2 };
/** A term that this many clusters have is no help in finding one, and would make the search quadratic. */
const COMMON = 20;

interface Cluster {
  /** Those of its first member. */
  terms: Set<string>;
  members: Activity[];
}

export function repeatedTasks(activities: Activity[]): Habit[] {
  const commits = activities.filter(({ source }) => source === "git");
  const requests = activities.filter(({ source }) => source !== "git" && source !== "run");
  return [...tasksAmong(requests), ...tasksAmong(commits)];
}

function tasksAmong(activities: Activity[]): Habit[] {
  const uses = new Map<string, number>();
  for (const activity of activities) for (const term of termsOf(activity)) uses.set(term, (uses.get(term) ?? 0) + 1);
  // How often the other activities use a cluster's terms says how likely these were to meet by chance.
  const isUnlikely = (core: string[], seen: number) => {
    const others = activities.length - seen + ASSUMED_OTHERS;
    const shares = core.map((term) => (Math.max(0, (uses.get(term) ?? 0) - seen) + 0.5) / others);
    const rarest = shares.sort((one, other) => one - other).slice(0, 8);
    return isBeyondChance(
      seen,
      rarest.reduce((product, share) => product * share, 1),
      activities.length,
    );
  };
  return cluster(activities).flatMap((members) => habitOf(members, isUnlikely) ?? []);
}

function termsOf({ text }: Activity): Set<string> {
  return terms(text.replace(SECRET_MARK, " ").slice(0, 400));
}

function cluster(activities: Activity[]): Activity[][] {
  const clusters: Cluster[] = [];
  const byTerm = new Map<string, Cluster[]>();
  for (const activity of activities) {
    const own = termsOf(activity);
    let best: Cluster | undefined;
    let bestLikeness = LEAST_LIKENESS;
    const hits = new Map<Cluster, number>();
    for (const term of own) for (const found of byTerm.get(term) ?? []) hits.set(found, (hits.get(found) ?? 0) + 1);
    for (const [candidate, shared] of hits) {
      // One shared term cannot make two longer texts alike.
      if (shared === 1 && own.size > 4) continue;
      const likeness = likenessOf(own, candidate.terms);
      if (likeness >= bestLikeness) [best, bestLikeness] = [candidate, likeness];
    }
    if (!best) {
      best = { terms: own, members: [] };
      clusters.push(best);
      for (const term of own) if ((byTerm.get(term)?.length ?? 0) < COMMON) addTo(byTerm, term, best);
    }
    best.members.push(activity);
  }
  return clusters.map(({ members }) => members);
}

/** The share of all their terms that both have. */
function likenessOf(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const term of one) if (other.has(term)) shared++;
  return shared / (one.size + other.size - shared);
}

/** What four in five of the lists hold. */
function usual(lists: Iterable<string>[]): string[] {
  const groups = groupBy(
    lists.flatMap((list) => [...list]),
    (item) => item,
  );
  return groups.filter(({ length }) => length >= 0.8 * lists.length).flatMap((group) => group.slice(0, 1));
}

function habitOf(members: Activity[], isUnlikely: (core: string[], seen: number) => boolean): Habit | undefined {
  const often = repetition(members);
  if (often === 0) return undefined;
  const all = members.map(termsOf);
  const core = usual(all);
  const cohesion = Math.min(1, (core.length * all.length) / all.reduce((sum, { size }) => sum + size, 0));
  const isCommit = members[0]?.source === "git";
  const files = usual(members.map((member) => member.files ?? []));
  const isTask = isCommit ? core.length >= LEAST_TERMS.commit && files.length > 0 : core.length >= LEAST_TERMS.request;
  if (!isTask || cohesion < LEAST_LIKENESS || !isUnlikely(core, members.length)) return undefined;

  const names = new Names();
  const task = textTemplate(
    members.map(({ text }) => text),
    names,
  );
  const prompt = isCommit
    ? `Make this change: ${task}\n\nEarlier commits like it changed ${literal(files.join(", "))}. Follow them.`
    : task;
  return {
    mode: "history",
    name: nameOf(task, core),
    summary: oneLine(task.replace(/(?<!\\)\{\{(\w+)\}\}/g, "<$1>")),
    occurrences: members,
    confidence: often * (0.5 + cohesion / 2),
    draft: { inputs: names.inputs, steps: [{ id: names.unique("work", "-"), type: "agent", prompt }] },
  };
}

/** The first few words that stayed the same. A name must be Latin, so a task in Chinese is named by a hash. */
function nameOf(task: string, core: string[]): string {
  const words = slug(task.replace(/\{\{\w+\}\}/g, " ")).split("-");
  const kept = words.filter((word) => [...terms(word)].some((term) => core.includes(term))).slice(0, 4);
  const hash = createHash("sha256").update(core.toSorted().join(" ")).digest("hex").slice(0, 6);
  return kept.length > 1 ? kept.join("-") : [...kept, "task", hash].join("-");
}
