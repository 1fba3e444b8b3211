// From an event to a new run, with its inputs.

import { UserError } from "../../base/errors.js";
import { isPrivateRepository } from "../../clients/github/repository.js";
import type { Fact } from "../../engine/events.js";
import { checkStart, startRun } from "../../runtime/api.js";
import type { NewRun } from "../../runtime/create.js";
import type { Run } from "../../runtime/journal/run.js";
import { compiledName, dispatchedInputs } from "../../workflow/compile/wiring.js";
import type { Allow, Json, Workflow } from "../../workflow/language/model.js";
import { isPrivate } from "../../workflow/language/tree.js";
import { isRecord, parseExactJson } from "../../workflow/language/values.js";
import { wantsWorktree } from "../../workflow/plan/workspace.js";
import { inputsFromText, matchMessage } from "../../workflow/triggers/message.js";
import { admit, allowsOfCommand, allowsOfEvent, countStart, Declined, Refused, type Starter } from "./access.js";
import { isUnmergedAgentBranch } from "./agent-branch.js";
import { isFromFork, senderOf } from "./event.js";
import { commitMark, firstMarks } from "./marks.js";
import type { ProjectContext } from "./project-context.js";
import { aboutEvent, requireFitForForks } from "./subject.js";

export type Valid = NewRun["loaded"];

const TRIGGER_NAMES = new Map([
  ["workflow_dispatch", "manual"],
  ["schedule", "cron"],
]);

/** A re-run or a repeated delivery gives the same id, and so continues the same run. */
export function idFromEvent({ eventName, payload, actions }: ProjectContext): string {
  return eventName === "issue_comment" ? `gh-c${payload.comment?.id}` : `gh-${actions.run}`;
}

/** A runner keeps a run on origin, and its log is as public as the repository. */
export async function refusePublic({ github }: ProjectContext, workflow: Workflow): Promise<void> {
  if (!isPrivate(workflow) || (await isPrivateRepository(github))) return;
  throw new UserError(
    `${workflow.name} is private, and anyone could read its run in this public repository`,
    `Run it on your own machine: baton run ${workflow.name}`,
  );
}

/** Starts the run that this job's event asks for. A hand-written job's `on:` is its own trigger. */
export async function startFromEvent(context: ProjectContext, loaded: Valid): Promise<Run> {
  const { eventName, payload, inputs } = context;
  const { workflow } = loaded;
  const compiled = inputs.job !== undefined;
  const isCommand = eventName === "issue_comment";
  let given: Record<string, Json> = {};
  let allows: Allow[] = [];
  if (eventName === "workflow_dispatch") {
    const fields = Object.entries(dispatchedInputs(payload.inputs ?? {}, parseInputs));
    // A hand-written form may have fields for its other steps.
    given = Object.fromEntries(fields.filter(([name]) => compiled || workflow.inputs.some((one) => one.name === name)));
  } else if (isCommand && workflow.triggers.some(({ type }) => type === "command")) {
    const body = String(payload.comment?.body ?? "");
    const [match] = matchMessage(body, [workflow]);
    if (match?.mode !== "keyword") throw new Declined(`the comment is not a command of ${workflow.name}`);
    given = inputsFromText(workflow, match.text);
    allows = allowsOfCommand(workflow, body);
  } else if (eventName !== "schedule") {
    allows = allowsOfEvent(workflow, context);
    if (allows.length === 0 && compiled)
      throw new Declined(`no trigger of ${workflow.name} fits this ${eventName} event`);
  }
  if (isFromFork(context)) throw new Refused("this comes from a fork, whose code never starts a run by itself");
  return startShared(context, loaded, {
    starter: await admit(context, allows),
    isCommand,
    inputs: { ...given, ...parseInputs(inputs.inputs ?? "{}") },
    facts: firstMarks(dispatchTargetOf(context, workflow)),
  });
}

/** Where to dispatch a run that this job starts or takes up. */
export function dispatchTargetOf({ inputs, actions, ref }: ProjectContext, { name }: Workflow) {
  const compiled = inputs.job !== undefined;
  return { file: compiled ? compiledName(name) : actions.file, ref, compiled };
}

interface Cause {
  starter: Starter;
  isCommand: boolean;
  inputs: Record<string, Json>;
  facts: Fact[];
}

/** Records a run on origin, and starts no step. */
export async function startShared(context: ProjectContext, loaded: Valid, cause: Cause): Promise<Run> {
  const { project, environment, eventName } = context;
  const { starter, isCommand, inputs } = cause;
  const { workflow } = loaded;
  await refusePublic(context, workflow);
  const { origin, base, commit, isFork } = await aboutEvent(context, workflow, cause);
  if (isFork && starter.untrusted)
    throw new Refused("this pull request comes from a fork, so only a writer may start a run on it");
  if (isFork) requireFitForForks(workflow);
  const id = idFromEvent(context);
  const by = { name: senderOf(context), via: isCommand ? "comment" : eventName };
  const trigger = isCommand ? "command" : (TRIGGER_NAMES.get(eventName) ?? eventName);
  const untrusted = isFork || starter.untrusted || undefined;
  // An outsider chooses a command's input, so that run cannot vouch for a commit.
  const vouches = commit !== undefined && !(isCommand && starter.untrusted);
  const facts = [...cause.facts, ...(vouches ? [commitMark(commit)] : [])];
  const workspace = isFork || (untrusted && wantsWorktree(workflow)) ? ("worktree" as const) : undefined;
  const branch = base?.branch ?? (commit && origin.pr ? origin.pr.head : /^refs\/heads\/(.+)/.exec(context.ref)?.[1]);
  const agentBranch = branch && !isFork && (await isUnmergedAgentBranch(context, branch)) ? branch : undefined;
  const spec = { loaded, inputs, base, facts, id, share: true, workspace };
  const checked = checkStart(project, environment, {
    ...spec,
    origin: { ...origin, by, trigger, untrusted, agentBranch },
  });
  await countStart(context, starter, { workflow: workflow.name, id, subject: origin.subject });
  return startRun(environment, checked, ({ run }) => run);
}

function parseInputs(text: string): Record<string, Json> {
  const inputs = parseExactJson(text);
  if (isRecord(inputs)) return inputs;
  throw new UserError(`the inputs are not a JSON object: ${text.slice(0, 80)}`, 'Write them as {"name": "value"}.');
}
