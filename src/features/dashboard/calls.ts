// What a run needs of a person, with the command or the comment that moves it on.
import { oneLine } from "../../base/text/plain.js";
import { failedSteps } from "../../engine/failures.js";
import { labelOf } from "../../engine/names.js";
import { raiseFlags } from "../../engine/needs.js";
import { enclosing, type Instance, type RunState, type RunStatus } from "../../engine/state.js";
import {
  choicesAt,
  commentsForWait,
  effectOf,
  type NextStep,
  stepsAfterFailure,
  stepsForWait,
} from "../../report/next-steps.js";
import { type WaitJson, waitingJson } from "../../report/run-json.js";
import { WAITS } from "../../report/run-text.js";
import { issueOf, markOf, openGates, parkedWaits } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import type { Call, Link, Move, Offer } from "./model.js";
import type { Texts } from "./texts.js";

const asMoves = (program: string, steps: NextStep[]): Move[] =>
  steps.map(({ command, effect }) => ({ text: `${program} ${command}`, effect }));

/** `url` is the repository's. */
export function callsOf(run: Run, status: RunStatus, texts: Texts, url: string | undefined): Call[] {
  const { state, id } = run;
  const isOnGitHub = markOf(run, "github/home") !== undefined;
  const { issue, actions } = placesOf(run, url);
  const commenting = (steps: NextStep[]) =>
    isOnGitHub ? { comments: asMoves("/baton", steps), place: issue } : { comments: [] };
  const resume = { command: `resume --run ${id}`, effect: "go on from there" };

  if (status === "failed") {
    const [cause, ...others] = failedSteps(state.root);
    const steps = cause ? { [cause.step.id]: { status } } : {};
    const errorOf = (step: Instance | undefined) => texts.add(step?.end?.reason ?? state.end?.reason ?? "");
    const more = others.length > 1 ? ` and ${others.length} more` : others[0] ? ` and ${nameOf(others[0])}` : "";
    return [
      {
        kind: "failure",
        headline: `${cause ? nameOf(cause) : "The run"}${more} failed`,
        key: cause?.key,
        prompt: errorOf(cause),
        others: others.map((other) => ({ key: other.key, label: nameOf(other), error: errorOf(other) })),
        offers: [
          { choice: "resume", effect: "go on from the failed step" },
          { choice: "adopt", effect: "the same, after editing the workflow" },
        ],
        commands: asMoves("baton", stepsAfterFailure({ run: id, steps })),
        ...commenting([resume]),
      },
    ];
  }

  const waiting = waitingJson(run, status);
  const parked = new Set(parkedWaits(run).map(({ key }) => key));
  const trouble = markOf(run, "github/trouble");
  // An environment's gate takes a review, and no comment passes it. A resume asks again at one that was passed.
  const gates = trouble ? [] : openGates(run);
  const reviews = gates.map(({ step, environment }): Call => {
    const wait = waiting.find(({ key, kind }) => kind === "approve" && state.instances.get(key)?.path === step);
    return {
      ...(wait
        ? callFor(wait)
        : { kind: "wait", prompt: "The run was resumed, so the gate asks again.", commands: [], offers: [] }),
      headline: `${step} waits for a review`,
      comments: [],
      place: actions && { ...actions, label: `review the environment ${environment}` },
    };
  });
  const others = waiting.filter(({ key, kind }) => gates.length === 0 || (kind !== "interrupted" && parked.has(key)));
  return [...reviews, ...others.map(callFor)];

  function callFor(wait: WaitJson): Call {
    const step = state.instances.get(wait.key);
    const comments = commentsForWait(state, wait, { isOneOfMany: waiting.length > 1, run: id });
    return {
      kind: "wait",
      headline: step ? `${nameOf(step)} ${WAITS[wait.kind]}` : "The run is paused",
      wait: wait.id,
      offers: offersAt(state, wait),
      key: wait.key || undefined,
      prompt: texts.add((wait.kind === "interrupted" && trouble) || wait.prompt),
      options: wait.options,
      deadline: wait.deadline === undefined ? undefined : Date.parse(wait.deadline),
      commands: asMoves("baton", stepsForWait(state, { run: id, waiting }, wait)),
      ...commenting(wait.kind === "approve" && !parked.has(wait.key) ? [resume] : comments),
    };
  }
}

const nameOf = (instance: Instance) => oneLine(hasItem(instance) ? labelOf(instance) : instance.step.id);
const hasItem = ({ body }: Instance) => enclosing(body, ({ item }) => item !== undefined) !== undefined;

function offersAt(state: RunState, wait: WaitJson): Offer[] {
  const raise = wait.kind === "budget" ? ` (${raiseFlags(state, state.clockedAt)})` : "";
  return choicesAt(wait).map((choice) => ({
    choice,
    effect: effectOf(choice, wait) + (choice === "resume" ? raise : ""),
  }));
}

/** A decision that answers no wait is for the run as it stood when this last changed. */
export function turnOf({ journal }: Run): string {
  const turns = ["started", "asked", "decided", "reopened", "ended", "forked"];
  return journal.events.findLast(({ type }) => turns.includes(type))?.event ?? "";
}

export function linksOf(run: Run, url: string | undefined): Link[] {
  return Object.values(placesOf(run, url)).filter((link) => link !== undefined);
}

/** Anyone who can push can write a journal, so only numbers from it go into an address. */
function placesOf(run: Run, url: string | undefined): Record<"issue" | "actions", Link | undefined> {
  const link = (label: string, path: string, number: unknown) =>
    url !== undefined && Number.isSafeInteger(number) ? { label, url: `${url}/${path}/${number}` } : undefined;
  const issue = issueOf(run);
  return {
    issue: link(`#${issue}`, "issues", issue),
    actions: link("Actions run", "actions/runs", markOf(run, "github/actions")?.run),
  };
}
