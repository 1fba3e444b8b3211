// Repeated series of tools and commands.

import { looksSecret } from "../../base/secrets/names.js";
import type { Json } from "../../workflow/language/model.js";
import { type Activity, type Draft, groupBy, type Habit, type Move, repetition } from "./activity.js";
import { ASSUMED_OTHERS, isBeyondChance } from "./chance.js";
import { commandTemplate, literal, Names, slug } from "./variables.js";

const SHORTEST = 3;
const LONGEST = 12;

/** A move, linked to the next different one for the same request. */
interface Link {
  move: Move;
  activity: Activity;
  next?: Link;
}

/** A series: where it starts, in each request that holds it. */
interface Series {
  starts: Link[];
  length: number;
}

export function repeatedSequences(activities: Activity[]): Habit[] {
  const links = activities.flatMap(linksOf);
  const isUnlikely = chanceTest(links);
  const claimed = new Set<Link>();
  const habits: Habit[] = [];
  // The series that explains most moves takes them, so its parts and near misses are not proposed too.
  const candidates = frequentSeries(links).filter(isUnlikely);
  candidates.sort((one, other) => other.starts.length * other.length - one.starts.length * one.length);
  for (const { starts, length } of candidates) {
    const free = starts.filter((start) => !follow(start, length).some((link) => claimed.has(link)));
    const runs = groupBy(free, ({ activity }) => activity.at + activity.id).flatMap((same) => same.slice(0, 1));
    runs.sort((one, other) => one.activity.at - other.activity.at);
    const confidence = repetition(runs.map(({ activity }) => activity));
    if (confidence === 0 || !isUnlikely({ starts: runs, length })) continue;
    for (const start of free) for (const link of follow(start, length)) claimed.add(link);
    habits.push(habitOf(runs, length, confidence));
  }
  return habits;
}

/** Five edits in a row are one move, and so is a command tried again: the last try stands for it. */
function linksOf(activity: Activity): Link[] {
  const links: Link[] = activity.moves
    .filter((move, index) => move.shape !== activity.moves[index + 1]?.shape)
    .map((move) => ({ move, activity }));
  links.forEach((link, index) => {
    link.next = links[index + 1];
  });
  return links;
}

function follow(start: Link, length: number): Link[] {
  const links: Link[] = [];
  for (let link: Link | undefined = start; link && links.length < length; link = link.next) links.push(link);
  return links;
}

/** Grows only the series that recur. One that comes back to a move is a loop of trial and error, not a recipe. */
function frequentSeries(links: Link[]): Series[] {
  const found: Series[] = [];
  let level = [links];
  for (let length = 1; length <= LONGEST; length++) {
    const shapes = (start: Link) => follow(start, length).map(({ move }) => move.shape);
    level = level
      .map((starts) => starts.filter((start) => new Set(shapes(start)).size === length))
      .flatMap((starts) => groupBy(starts, (start) => shapes(start).at(-1) ?? ""))
      .filter((starts) => starts.length >= 3);
    if (length >= SHORTEST) for (const starts of level) found.push({ starts, length });
  }
  return found;
}

/** Whether a series recurs more often than it would if moves came in any order. */
function chanceTest(links: Link[]): (series: Series) => boolean {
  const shares = new Map(
    groupBy(links, ({ move }) => move.shape).map((same) => [
      same[0]?.move.shape,
      same.length / (links.length + ASSUMED_OTHERS),
    ]),
  );
  const room = Array.from({ length: LONGEST + 1 }, () => 0);
  for (const link of links) {
    for (let length = follow(link, LONGEST).length; length > 0; length--) room[length] = (room[length] ?? 0) + 1;
  }
  return ({ starts, length }) => {
    const each = starts
      .slice(0, 1)
      .flatMap((start) => follow(start, length).map(({ move }) => shares.get(move.shape) ?? 1));
    // A move never follows itself, which makes each of the others likelier.
    const probability = each.reduce((product, share, index) => (product * share) / (1 - (each[index - 1] ?? 0)), 1);
    return isBeyondChance(starts.length, probability, room[length] ?? 0);
  };
}

function habitOf(starts: Link[], length: number, confidence: number): Habit {
  const runs = starts.map((start) => follow(start, length).map(({ move }) => move));
  const latest = runs.at(-1) ?? [];
  const occurrences = starts.map(({ activity }) => activity);
  const names = new Names();
  const steps: Draft["steps"] = [];
  latest.forEach((move, index) => {
    const details = runs.flatMap((moves) => (moves[index]?.kind === move.kind ? moves[index].detail : []));
    const action = actionOf(move, details, occurrences, names);
    const previous = steps.at(-1)?.id;
    steps.push({
      id: names.unique(slug(move.shape) || "step", "-"),
      ...(previous ? { depends_on: [previous] } : {}),
      ...action,
    });
  });
  const lastWords = latest.map(({ shape }) =>
    slug(shape.replace(/\.\w+$/, ""))
      .split("-")
      .at(-1),
  );
  return {
    mode: "tool_sequence",
    name: slug(["auto", ...lastWords.slice(0, 4)].join(" ")),
    summary: latest.map(({ shape }) => shape).join(" → "),
    occurrences,
    confidence,
    draft: { inputs: names.inputs, steps },
  };
}

/** A command is replayed as it is. Any other tool takes judgement, so an agent uses it. */
function actionOf(move: Move, details: string[], occurrences: Activity[], names: Names): { [key: string]: Json } {
  if (move.kind === "command") {
    const command = commandTemplate(details, names);
    const variables = [...command.matchAll(/\$\{?([A-Z_][A-Z0-9_]*)/g)].flatMap(([, name]) => name ?? []);
    const secrets = [...new Set(variables)].filter(looksSecret);
    return secrets.length > 0 ? { command, secrets } : { command };
  }
  const varying = (values: string[], name: string) =>
    new Set(values).size > 1 ? names.reference(values, name) : literal(values[0] ?? "");
  const target = (name: string, unknown: string) => (details.at(-1) ? varying(details, name) : unknown);
  const agent = (order: string, toolsets: string[]) => ({
    type: "agent",
    toolsets,
    prompt: `${order}\n\nThis is one step of the task: ${varying(
      occurrences.map(({ text }) => text),
      "task",
    )}`,
  });
  switch (move.kind) {
    case "search":
      return agent(`Search the web for ${target("query", "what the task needs")}. Report the findings.`, ["web"]);
    case "fetch":
      return agent(`Read ${target("url", "the page that the task needs")}. Report what matters.`, ["web"]);
    case "write":
      return agent(`Write ${target("file", "the files that the task needs")}.`, ["read", "file"]);
    case "tool":
      return agent(`Use ${literal(move.shape)}, and report the result.`, ["read", "file", "terminal"]);
  }
}
