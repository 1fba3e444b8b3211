// A workflow's triggers as GitHub events. Where GitHub cannot say a filter exactly it lets more through, and the
// action judges the event again.
import { CronPattern } from "croner";
import type { Json, Workflow } from "../language/model.js";
import { activityTypes, type EventTrigger } from "../triggers/events.js";
import { GITHUB_EVENTS } from "../triggers/github-events.js";
import { literal } from "./job-parts.js";
import { ACTIONS_FOLDER } from "./wiring.js";

type Filters = Record<string, string[]>;

/** GitHub does not document patterns here. `*` is in wide use, and elsewhere it stops at a slash, as in "CI/CD". */
const ANY_WORKFLOW = ["*", "**"];

/** Each GitHub event that the workflow listens to, with the triggers that ask for it. */
export function subscriptions({ triggers }: Workflow): Map<string, EventTrigger[]> {
  const byEvent = new Map<string, EventTrigger[]>();
  for (const trigger of triggers) {
    if (trigger.type !== "event") continue;
    const native = GITHUB_EVENTS.has(trigger.event) ? trigger.event : "repository_dispatch";
    for (const event of trigger.event === "label" ? ["issues", "pull_request"] : [native]) {
      byEvent.set(event, [...(byEvent.get(event) ?? []), trigger]);
    }
  }
  return byEvent;
}

/** The `on:` block, less `workflow_dispatch`. */
export function eventsOf(workflow: Workflow): Record<string, Json> {
  const schedule = workflow.triggers.filter((trigger) => trigger.type === "cron").map(scheduleOf);
  const events = [...subscriptions(workflow)].map(([event, triggers]) => [event, filtersOf(event, triggers)]);
  return { ...(schedule.length > 0 && { schedule }), ...Object.fromEntries(events) };
}

/** Conditions on the first job. They only save the minute that it would take to find that there is nothing to do. */
export function startConditions(workflow: Workflow): string[] {
  const byEvent = subscriptions(workflow);
  const labelled = [
    ["issues", "issue"],
    ["pull_request", "pull_request"],
  ].flatMap(([event = "", subject]) => {
    const triggers = byEvent.get(event);
    if (!triggers?.every(({ labels }) => labels.length > 0)) return [];
    const onlyChanges = triggers.flatMap(activityTypes).every((type) => type.endsWith("labeled"));
    const tests = unique(triggers.flatMap(({ labels }) => labels)).map(literal);
    const changed = tests.map((label) => `github.event.label.name == ${label}`);
    const held = onlyChanges ? [] : tests.map((label) => `contains(github.event.${subject}.labels.*.name, ${label})`);
    return requiring(event, [...changed, ...held]);
  });
  const oneOf = (event: string, field: string, key: "conclusions" | "states") => {
    const lists = byEvent.get(event)?.map((trigger) => trigger[key] ?? []) ?? [];
    const values = lists.some((list) => list.length === 0) ? [] : unique(lists.flat());
    const tests = values.map((value) => `github.event.${field} == ${literal(value)}`);
    return requiring(event, tests);
  };
  const watchesAll = byEvent.get("workflow_run")?.every(({ workflows }) => !workflows);
  return [
    ...labelled,
    ...oneOf("workflow_run", "workflow_run.conclusion", "conclusions"),
    ...oneOf("pull_request_review", "review.state", "states"),
    ...requiring(
      "workflow_run",
      watchesAll ? [`!startsWith(github.event.workflow_run.path, '${ACTIONS_FOLDER}/baton')`] : [],
    ),
  ];
}

/** The condition that `event` passes one of the tests. Any other event meets it. With no tests there is none. */
function requiring(event: string, tests: string[]): string[] {
  return tests.length > 0 ? [[`github.event_name != '${event}'`, ...tests].join(" || ")] : [];
}

/** The path filters of these triggers. GitHub applies none to a tag. */
export function pathFilters(triggers: EventTrigger[]): string[][] {
  const lists = triggers.filter(({ branches, tags }) => branches.length > 0 || tags.length === 0);
  return [...new Map(lists.map(({ paths }) => [JSON.stringify(paths), paths])).values()];
}

/** GitHub knows Sunday only as 0, and UTC only as the default. */
function scheduleOf({ schedule, timezone = "UTC" }: { schedule: string; timezone?: string }): Json {
  const weekdays = cronPattern(schedule).dayOfWeek.flatMap((isSet, day) => (isSet ? [day] : []));
  const cron = schedule.replace(/ \S*7\S*$/, ` ${weekdays.join()}`);
  return timezone === "UTC" ? { cron } : { cron, timezone };
}

export function cronPattern(schedule: string): CronPattern {
  return new CronPattern(schedule, undefined, { sloppyRanges: true });
}

function filtersOf(event: string, triggers: EventTrigger[]): Filters {
  const typeLists = triggers.map((one) =>
    event === "repository_dispatch" && one.event !== event ? [one.event] : activityTypes(one),
  );
  const hasTypes = event === "repository_dispatch" || Boolean(GITHUB_EVENTS.get(event)?.length);
  const takesAnyType = !hasTypes || typeLists.some((list) => list.length === 0);
  const types: Filters = takesAnyType ? {} : { types: unique(typeLists.flat()) };
  if (event === "workflow_run")
    return { workflows: unique(triggers.flatMap(({ workflows }) => workflows ?? ANY_WORKFLOW)), ...types };
  if (event !== "push" && event !== "pull_request") return types;
  const takesAnyRef = triggers.some(({ branches, tags }) => branches.length + tags.length === 0);
  const refs = (key: "branches" | "tags") => (takesAnyRef ? {} : filter(key, joined(triggers.map((one) => one[key]))));
  return {
    ...types,
    ...refs("branches"),
    ...(event === "push" && refs("tags")),
    ...filter("paths", pathFilters(triggers)[0] ?? []),
  };
}

/** One list that lets through whatever any of these does. One list's exclusion must not cut into another. */
function joined(all: string[][]): string[] {
  const lists = all.filter((list) => list.length > 0);
  if (lists.length === 1) return lists.flat();
  return lists.flat().some(isExclusion) ? ["**"] : unique(lists.flat());
}

function filter(key: string, patterns: string[]): Filters {
  if (patterns.length === 0) return {};
  return patterns.every(isExclusion) ? { [`${key}-ignore`]: patterns.map((one) => one.slice(1)) } : { [key]: patterns };
}

function isExclusion(pattern: string): boolean {
  return pattern.startsWith("!");
}

function unique(items: string[]): string[] {
  return [...new Set(items)];
}
