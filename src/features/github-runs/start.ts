// From an event to a new run: who may start one, on what code, and with which inputs.

import { UserError } from "../../base/errors.js";
import { resolveCommit } from "../../clients/git/history.js";
import { canWrite, sameLogin } from "../../clients/github/people.js";
import { lookUpPull } from "../../clients/github/pulls.js";
import { isPrivateRepository } from "../../clients/github/visibility.js";
import type { Fact, Origin, Start } from "../../engine/events.js";
import { checkStart, startRun } from "../../runtime/api.js";
import type { NewRun } from "../../runtime/create.js";
import type { Run } from "../../runtime/journal/run.js";
import { compiledName, dispatchedInputs } from "../../workflow/compile/wiring.js";
import type { Json, Workflow } from "../../workflow/language/model.js";
import { isPrivate } from "../../workflow/language/tree.js";
import { isRecord, parseExactJson } from "../../workflow/language/values.js";
import { eventFacts, matchEvent, type Subject } from "../../workflow/triggers/events.js";
import { inputsFromText, matchMessage } from "../../workflow/triggers/message.js";
import type { JobContext } from "./job.js";
import { firstMarks } from "./marks.js";
import type { Session } from "./session.js";

export type Valid = NewRun["loaded"];

/** GitHub itself lets only people with write access cause these. */
const WRITERS_EVENTS = ["workflow_dispatch", "repository_dispatch", "schedule", "push", "release", "merge_group"];
const TRIGGER_NAMES = new Map([
  ["workflow_dispatch", "manual"],
  ["schedule", "cron"],
  ["issue_comment", "command"],
]);

/** Nothing is to start, and that is no fault of the job's. */
export class Declined extends UserError {}

/** A re-run or a repeated delivery gives the same id, and so continues the same run. */
export function idFromEvent({ eventName, payload, actions }: Session): string {
  return eventName === "issue_comment" ? `gh-c${payload.comment?.id}` : `gh-${actions.run}`;
}

export function senderOf({ payload, actor }: JobContext): string {
  return payload.comment?.user?.login ?? payload.sender?.login ?? actor;
}

/** These events bring secrets and a token that can write to whatever a fork chooses. */
export function refuseForks({ eventName, payload, github: { repo } }: Session): void {
  if (eventName === "pull_request_target") {
    throw new UserError("Baton does not run on pull_request_target", "Use pull_request.");
  }
  const source = payload.pull_request ? payload.pull_request.head?.repo : payload.workflow_run?.head_repository;
  if (source !== undefined && !sameLogin(source?.full_name ?? "", `${repo.owner}/${repo.repo}`)) throw fromFork();
}

/** A runner keeps a run on origin, and its log is as public as the repository. */
export async function refusePublic({ github }: Session, workflow: Workflow): Promise<void> {
  if (!isPrivate(workflow) || (await isPrivateRepository(github))) return;
  throw new UserError(
    `${workflow.name} is private, and anyone could read its run in this public repository`,
    `Run it on your own machine: baton run ${workflow.name}`,
  );
}

function fromFork(): Declined {
  return new Declined("this pull request comes from a fork, and a fork's code is never run with secrets");
}

/** Starts the run that this job's event asks for. A hand-written job's `on:` is its own trigger. */
export async function startFromEvent(session: Session, loaded: Valid): Promise<Run> {
  const { eventName, payload, inputs } = session;
  const { workflow } = loaded;
  const compiled = inputs.job !== undefined;
  let given: Record<string, Json> = {};
  let isOpen = false;
  if (eventName === "workflow_dispatch") {
    const fields = Object.entries(dispatchedInputs(payload.inputs ?? {}, parseInputs));
    // A hand-written form may have fields for its other steps.
    given = Object.fromEntries(fields.filter(([name]) => compiled || workflow.inputs.some((one) => one.name === name)));
  } else if (eventName === "issue_comment" && workflow.triggers.some(({ type }) => type === "command")) {
    const body = String(payload.comment?.body ?? "");
    const [match] = matchMessage(body, [workflow]);
    if (match?.mode !== "keyword") throw new Declined(`the comment is not a command of ${workflow.name}`);
    given = inputsFromText(workflow, match.text);
    isOpen = isOpenCommand(workflow, body);
  } else if (eventName !== "schedule") {
    const trigger = matchEvent(workflow.triggers, { name: eventName, payload: payload as Json });
    if (!trigger && compiled) throw new Declined(`no trigger of ${workflow.name} fits this ${eventName} event`);
    isOpen = trigger?.allow === "anyone";
  }
  const sender = senderOf(session);
  if (!isOpen && !WRITERS_EVENTS.includes(eventName) && !(await canWrite(session.github, sender))) {
    throw new Declined(`${sender} has no write access`);
  }
  const facts = firstMarks(dispatchTargetOf(session, workflow));
  return startShared(session, loaded, { ...given, ...parseInputs(inputs.inputs ?? "{}") }, facts);
}

/** Where to dispatch a run that this job starts or takes up. */
export function dispatchTargetOf({ inputs, actions, ref }: Session, { name }: Workflow) {
  const compiled = inputs.job !== undefined;
  return { file: compiled ? compiledName(name) : actions.file, ref, compiled };
}

/** Whether a comment is a command that says `allow: anyone`. */
export function isOpenCommand(workflow: Workflow, body: string): boolean {
  const triggers = workflow.triggers.filter((trigger) => trigger.type === "command" && trigger.allow === "anyone");
  return /^\s*[/／]/.test(body) && matchMessage(body, [{ ...workflow, triggers }])[0]?.mode === "keyword";
}

/** Records a run on origin, and starts no step. */
export async function startShared(session: Session, loaded: Valid, inputs: Record<string, Json>, facts: Fact[]) {
  const { project, environment, eventName } = session;
  await refusePublic(session, loaded.workflow);
  const { origin, base } = await originOf(session);
  const by = { name: senderOf(session), via: eventName === "issue_comment" ? "comment" : eventName };
  const trigger = TRIGGER_NAMES.get(eventName) ?? eventName;
  const spec = { loaded, inputs, base, facts, id: idFromEvent(session), share: true };
  const checked = checkStart(project, environment, { ...spec, origin: { ...origin, by, trigger } });
  return startRun(environment, checked, ({ run }) => run);
}

/** A run about a pull request works on its head, whether an event or a command starts it. */
async function originOf(session: Session): Promise<{ origin: Partial<Origin>; base?: Start["base"] }> {
  const { eventName, payload, ref, git, github, inputs } = session;
  const { event, pr, subject = subjectOfRef(ref) } = eventFacts({ name: eventName, payload: payload as Json });
  if (!("number" in subject)) return { origin: { event, ref, subject: `${subject.kind}/${subject.name}` } };
  const origin = { event, pr, ref, issue: subject.number, subject: `${subject.kind}/${subject.number}` };
  // The sender of a repository_dispatch writes its payload, so that may not choose the commit.
  if (subject.kind === "issue" || eventName === "repository_dispatch") return { origin };
  if (pr) {
    // The test merge that GitHub checks out is gone after the next push. A real merge is not, and a hand-written job
    // keeps its own checkout.
    const keepsCheckout = inputs.job === undefined || payload.pull_request?.merged;
    const commit = keepsCheckout ? undefined : await resolveCommit(git, payload.pull_request?.head.sha ?? "");
    return { origin, base: commit ? { commit, branch: pr.head } : undefined };
  }
  const { sha, isFork, ...found } = await lookUpPull(github, subject.number);
  if (isFork) throw fromFork();
  return { origin: { ...origin, pr: found }, base: { commit: sha, branch: found.head } };
}

function subjectOfRef(ref: string): Subject {
  return { kind: ref.startsWith("refs/tags/") ? "tag" : "branch", name: ref.replace(/^refs\/(heads|tags)\//, "") };
}

function parseInputs(text: string): Record<string, Json> {
  const inputs = parseExactJson(text);
  if (isRecord(inputs)) return inputs;
  throw new UserError(`the inputs are not a JSON object: ${text.slice(0, 80)}`, 'Write them as {"name": "value"}.');
}
