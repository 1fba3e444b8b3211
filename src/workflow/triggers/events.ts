// What an event means for a workflow. The action and `trigger --event` both ask here.

import { ACTIONS_FOLDER } from "../compile/wiring.js";
import type { Json, Trigger } from "../language/model.js";
import { isRecord } from "../language/values.js";
import { passesFilter } from "./filter.js";

export type EventTrigger = Extract<Trigger, { type: "event" }>;

export interface IncomingEvent {
  /** `pull_request`, `push`, `mail`. On GitHub an outside event is a `repository_dispatch` of that type. */
  name: string;
  payload: Json;
  /** Leave it out where GitHub has applied the path filter already. */
  changedPaths?: string[];
}

export type Subject = { kind: "issue" | "pr"; number: number } | { kind: "branch" | "tag"; name: string };

export interface EventFacts {
  /** What `{{event.*}}` reads: the payload, or an outside event's own data. */
  event: Json;
  /** What `{{pr.*}}` reads. A comment on a PR names no branches, so it gives only a subject. */
  pr?: { number: number; base: string; head: string };
  /** What the run is about. */
  subject?: Subject;
}

/** Without these, one release would start three runs, and every edit of an issue another. */
const DEFAULT_TYPES = new Map([
  ["pull_request", ["opened", "synchronize", "reopened"]],
  ["issues", ["opened"]],
  ["release", ["published"]],
  ["label", ["labeled"]],
  ["workflow_run", ["completed"]],
  ["pull_request_review", ["submitted"]],
  ["pull_request_review_comment", ["created"]],
  ["discussion", ["created"]],
  ["discussion_comment", ["created"]],
]);

/** The first of a workflow's triggers that the event fires, if any. */
export function matchEvent(triggers: Trigger[], incoming: IncomingEvent): EventTrigger | undefined {
  return triggers.filter((trigger) => trigger.type === "event").find((trigger) => fires(trigger, incoming));
}

export function eventFacts(incoming: IncomingEvent): EventFacts {
  const { payload } = unwrap(incoming);
  const subject = subjectOf(payload);
  const pull = pullOf(payload) ?? {};
  const base = text(pull, "base", "ref");
  const head = text(pull, "head", "ref");
  const pr = subject?.kind === "pr" && base && head ? { number: subject.number, base, head } : undefined;
  return { event: payload, pr, subject };
}

/** The pull request that an event is about, in the shape of a `pull_request` payload's. */
function pullOf(payload: Json): Json | undefined {
  // A deployment names the Actions run that made it, but is about a commit of its own.
  if (field(payload, "deployment", "sha")) return undefined;
  const ofRun = field(payload, "workflow_run", "pull_requests");
  // The list also holds other repositories' pull requests from that branch.
  const isOurs = (pull: Json) => field(pull, "base", "repo", "id") === field(payload, "repository", "id");
  if (Array.isArray(ofRun)) return ofRun.find(isOurs);
  const queued = text(payload, "merge_group", "head_ref")?.replace(/^refs\/heads\//, "");
  const [, base, number] = /^gh-readonly-queue\/(.+)\/pr-(\d+)-\w+$/.exec(queued ?? "") ?? [];
  return queued && base
    ? { number: Number(number), base: { ref: base }, head: { ref: queued } }
    : field(payload, "pull_request");
}

/** What a payload says of the files that changed: a push may list them, and otherwise there are commits to compare. */
export function changesIn(payload: Json): string[] | { base: string; head: string } | undefined {
  const commits = field(payload, "commits");
  const listed = (Array.isArray(commits) ? commits : [])
    .flatMap((commit) => ["added", "modified", "removed"].flatMap((key) => field(commit, key) ?? []))
    .filter((path) => typeof path === "string");
  if (listed.length > 0) return listed;
  const base = text(payload, "pull_request", "base", "sha") ?? text(payload, "before");
  const head = text(payload, "pull_request", "head", "sha") ?? text(payload, "after");
  return base && head ? { base, head } : undefined;
}

/** The activity types that a trigger listens to; none means all. */
export function activityTypes({ event, types, labels }: EventTrigger): string[] {
  if (types.length > 0) return types;
  const labeled = labels.length > 0 ? ["labeled"] : [];
  // GitHub sends `labeled` for the labels that an issue is opened with, too.
  if (event === "issues" && labeled.length > 0) return labeled;
  return [...(DEFAULT_TYPES.get(event) ?? []), ...(event === "pull_request" ? labeled : [])];
}

function fires(trigger: EventTrigger, incoming: IncomingEvent): boolean {
  const { name, payload } = trigger.event === incoming.name ? incoming : unwrap(incoming);
  if (trigger.event !== name && !(trigger.event === "label" && isLabelling(name, payload))) return false;
  const types = activityTypes(trigger);
  const action = text(payload, "action");
  if (types.length > 0 && (action === undefined ? trigger.types.length > 0 : !types.includes(action))) return false;
  const ref = refOf(payload);
  // GitHub applies no path filter to a tag.
  const paths = ref?.kind === "tag" || trigger.paths.length === 0 ? undefined : incoming.changedPaths;
  return (
    passesRef(trigger, ref) &&
    passesLabels(trigger.labels, payload) &&
    (trigger.states?.includes(text(payload, "review", "state")?.toLowerCase() ?? "") ?? true) &&
    (name !== "workflow_run" || passesRun(trigger, field(payload, "workflow_run") ?? {})) &&
    (paths === undefined || paths.some((path) => passesFilter(trigger.paths, path)))
  );
}

/** Baton's own Actions runs count only where they are named, or each would start another. */
function passesRun({ workflows, conclusions }: EventTrigger, run: Json): boolean {
  const isWatched = workflows
    ? passesFilter(workflows, text(run, "name") ?? "")
    : !text(run, "path")?.startsWith(`${ACTIONS_FOLDER}/baton`);
  return isWatched && (conclusions?.includes(text(run, "conclusion") ?? "") ?? true);
}

/** A `label` trigger is for a label put on an issue or PR. GitHub's event of that name is for editing the list. */
function isLabelling(name: string, payload: Json): boolean {
  return (name === "issues" || name === "pull_request") && text(payload, "action") !== undefined;
}

function unwrap(incoming: IncomingEvent): IncomingEvent {
  const name = text(incoming.payload, "action");
  if (incoming.name !== "repository_dispatch" || name === undefined) return incoming;
  return { name, payload: field(incoming.payload, "client_payload") ?? {} };
}

type Ref = Extract<Subject, { name: string }>;

/** With only branches listed a tag never passes, and the other way round. */
function passesRef({ branches, tags }: EventTrigger, ref: Ref | undefined): boolean {
  if (branches.length === 0 && tags.length === 0) return true;
  const patterns = ref?.kind === "tag" ? tags : branches;
  return ref !== undefined && patterns.length > 0 && passesFilter(patterns, ref.name);
}

/** When a label comes or goes, that label counts: adding a second one must not start the workflow again. */
function passesLabels(wanted: string[], payload: Json): boolean {
  if (wanted.length === 0) return true;
  const changed = field(payload, "label");
  const labels = changed
    ? [changed]
    : (field(payload, "pull_request", "labels") ?? field(payload, "issue", "labels") ?? field(payload, "labels"));
  const names = (Array.isArray(labels) ? labels : []).map((label) =>
    (text(label, "name") ?? text(label))?.toLowerCase(),
  );
  return wanted.some((label) => names.includes(label.toLowerCase()));
}

/** What the branch and tag filters judge: a PR's base, a workflow run's branch, a release's tag, or what was pushed. */
function refOf(payload: Json): Ref | undefined {
  const branch = text(payload, "workflow_run", "head_branch") ?? text(pullOf(payload) ?? {}, "base", "ref");
  if (branch) return { kind: "branch", name: branch };
  const released = text(payload, "release", "tag_name");
  if (released) return { kind: "tag", name: released };
  const ref = text(payload, "ref");
  if (!ref) return undefined;
  const isTag = ref.startsWith("refs/tags/") || text(payload, "ref_type") === "tag";
  return { kind: isTag ? "tag" : "branch", name: ref.replace(/^refs\/(heads|tags)\//, "") };
}

function subjectOf(payload: Json): Subject | undefined {
  const pull = pullOf(payload);
  const pr = pull && (field(pull, "number") ?? field(payload, "number"));
  if (typeof pr === "number") return { kind: "pr", number: pr };
  const issue = field(payload, "issue", "number");
  if (typeof issue !== "number") return refOf(payload);
  return { kind: field(payload, "issue", "pull_request") ? "pr" : "issue", number: issue };
}

function field(value: Json, ...path: string[]): Json | undefined {
  return path.reduce<Json | undefined>((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
}

function text(value: Json, ...path: string[]): string | undefined {
  const found = field(value, ...path);
  return typeof found === "string" ? found : undefined;
}
