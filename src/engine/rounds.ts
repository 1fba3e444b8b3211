// Whether a round ends its loop, and what follows one that does not.

import { createHash } from "node:crypto";
import type { LoopAction } from "../workflow/language/model.js";
import { asText, isRecord } from "../workflow/language/values.js";
import type { Choice, Fact, Verdict } from "./events.js";
import { dataOf, outputOf, resultOf } from "./outputs.js";
import { effectiveAction } from "./shape.js";
import {
  type Attempt,
  type Body,
  childInstances,
  type EngineContext,
  type Instance,
  lastAttempt,
  wasLeftOut,
} from "./state.js";
import { ask, leavesApprovalOpen } from "./transitions.js";
import { tokenFault } from "./verdict.js";

const SHOWN_ROUNDS = 10;
const SHOWN_EVIDENCE = 2000;

/** Why a finished step does not hold a token, or nothing if it does. Steps that ran side by side must all hold it. */
export function missingToken(engine: EngineContext, instance: Instance, token: string): string | undefined {
  const attempt = lastAttempt(instance);
  const effective = effectiveAction(instance.step, attempt?.via);
  if (attempt && !attempt.executor && attempt.result?.output === undefined) {
    const children = childInstances(instance);
    const together = effective.type === "parallel" || effective.type === "each";
    const deciding = together ? children.filter((child) => !wasLeftOut(child)) : children.slice(-1);
    if (deciding.length === 0) return `nothing ran in ${instance.step.id}`;
    return deciding.map((child) => endedWithoutToken(engine, child, token)).find(Boolean);
  }
  const said = attempt?.result?.said;
  const text = said === undefined ? asText(outputOf(engine, instance)) : engine.world.read(said);
  // A person's answer counts in upper or lower case.
  const [heard, wanted] = effective.type === "user_input" ? [text.toUpperCase(), token.toUpperCase()] : [text, token];
  const fault = tokenFault(heard, wanted, effective.type === "terminal" || effective.type === "gate");
  return fault && `${instance.step.id}: ${fault}`;
}

function endedWithoutToken(engine: EngineContext, instance: Instance, token: string): string | undefined {
  if (instance.end?.status !== "success") return `${instance.step.id} gave no answer`;
  return missingToken(engine, instance, token);
}

/** The steps of a body and of the containers in it, but for those whose result a person has overruled. */
function everyStepIn(instances: Iterable<Instance>): Instance[] {
  return [...instances].flatMap((instance) =>
    instance.end?.forcedBy ? [] : [instance, ...everyStepIn(childInstances(instance))],
  );
}

export function isDegraded(instance: Instance): boolean {
  return lastAttempt(instance)?.via.kind === "degrade";
}

export function judge(engine: EngineContext, round: Body, loop: LoopAction): Verdict {
  const steps = everyStepIn(round.instances.values()).filter(({ step }) => !step.forEach);
  const failedVerdict = (reason: string, evidence: Instance[]): Verdict => ({
    passed: false,
    reason,
    evidence: evidence.map(({ key }) => key),
    signature: loop.stallAfter ? signatureOf(engine, reason, evidence, steps) : undefined,
  });
  const ids = (instances: Instance[]) => [...new Set(instances.map(({ step }) => step.id))].join(", ");
  const failed = ({ end }: Instance) => end?.status === "failed" || end?.skip === "tolerated";

  const gates = steps.filter((instance) => instance.step.action.type === "gate" && failed(instance));
  if (gates.length > 0) return failedVerdict(`the gate ${ids(gates)} failed`, gates);

  // A merge has the open issues alone, so it speaks for the reviews before it.
  const merges = steps.filter((instance) => resultOf(instance)?.feedback !== undefined).slice(-1);
  const blocking = steps.filter((instance) => resultOf(instance)?.blockers);
  const last = [...round.instances.values()].slice(-1);
  const silent = steps.filter(
    (instance) => instance.step.output.schema === "review" && (failed(instance) || isDegraded(instance)),
  );
  const noToken =
    loop.until === undefined ? undefined : last.map((step) => endedWithoutToken(engine, step, loop.until ?? ""))[0];
  if (silent.length > 0) return failedVerdict(`the reviewer ${ids(silent)} gave no answer`, merges);
  if (blocking.length > 0)
    return failedVerdict(`${ids(blocking)} listed a blocker`, merges.length > 0 ? merges : blocking);
  if (noToken) return failedVerdict(noToken, last);
  return { passed: true, reason: loop.until ?? "every gate passed", evidence: [] };
}

/** What a step's result tells the next round, or a person. */
export function evidenceOf(engine: EngineContext, instance: Instance): string {
  const { feedback, stderr, error } = resultOf(instance) ?? {};
  if (feedback !== undefined) return engine.world.read(feedback);
  const complaint = error && stderr ? engine.world.read(stderr) : "";
  return [asText(outputOf(engine, instance)), complaint].filter(Boolean).join("\n");
}

function signatureOf(engine: EngineContext, reason: string, evidence: Instance[], steps: Instance[]): string {
  // Test runners print how long they took.
  const timeless = (text: string) =>
    text.replace(/(?<![\d.])\d+(\.\d+)? ?m?s\b|\d\d:\d\d:\d\d|duration_ms:? [\d.]+/g, "");
  const latest = steps.flatMap((step) => lastAttempt(step) ?? []).filter(({ result }) => result?.tree);
  const tree = latest.sort((a, b) => (a.endedAt ?? 0) - (b.endedAt ?? 0)).at(-1)?.result?.tree;
  const parts = [reason, tree, ...evidence.map((step) => timeless(evidenceOf(engine, step)))];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
}

export function hasStalled({ bodies }: Attempt, { stallAfter }: LoopAction): boolean {
  const last = bodies.at(-1);
  if (!stallAfter || (last?.iteration ?? 0) < stallAfter) return false;
  return bodies.slice(-stallAfter).every(({ verdict }) => verdict?.signature === last?.verdict?.signature);
}

export function openRound({ key, bodiesOpened }: Instance, iteration: number): Fact {
  return { type: "opened", key, number: bodiesOpened + 1, iteration };
}

/** The steps that list the blockers of the latest round that was reviewed. A failed gate ends a round before that. */
function openBlockers(rounds: Body[]): Instance[] {
  for (const round of rounds.toReversed()) {
    const reviewed = everyStepIn(round.instances.values()).filter(
      ({ step, end }) =>
        !step.forEach &&
        end?.status === "success" &&
        (step.output.schema === "review" || step.action.type === "merge_reviews"),
    );
    const merges = reviewed.filter((instance) => resultOf(instance)?.feedback !== undefined).slice(-1);
    if (reviewed.length > 0) return (merges.length > 0 ? merges : reviewed).filter((one) => resultOf(one)?.blockers);
  }
  return [];
}

/** A merge words its issues itself. A lone reviewer's are JSON. */
function blockerLines(engine: EngineContext, review: Instance): string {
  const issues = review.step.output.schema === "review" ? dataOf(engine, review) : undefined;
  const blockers = Array.isArray(issues) ? issues.filter(isRecord).filter(({ blocker }) => blocker) : [];
  return blockers
    .map(
      ({ file, page_or_module, summary, suggested_fix }) =>
        `- ${review.step.id}, blocker in ${asText(file || page_or_module || "?")}: ${asText(summary || suggested_fix || "")}`,
    )
    .join("\n");
}

/** Asks a person, with what was tried and what is still open. */
export function escalate(engine: EngineContext, instance: Instance, { bodies }: Attempt, why: string): Fact {
  const tried = bodies.slice(-SHOWN_ROUNDS).map(({ iteration, verdict }) => `- round ${iteration}: ${verdict?.reason}`);
  const evidence = (bodies.at(-1)?.verdict?.evidence ?? []).flatMap((key) => engine.state.instances.get(key) ?? []);
  const open = [...new Set([...openBlockers(bodies), ...evidence])]
    .map((step) => excerpt(blockerLines(engine, step) || evidenceOf(engine, step)))
    .filter(Boolean);
  const lines = [
    `${instance.step.id} ${why}.`,
    "",
    "Tried:",
    ...tried,
    ...(open.length > 0 ? ["", "Still open:", ...open] : []),
  ];
  const choices: Choice[] = leavesApprovalOpen(instance)
    ? ["resume", "reset-iteration"]
    : ["resume", "force-pass", "reset-iteration"];
  return ask(instance, "escalation", lines.join("\n"), choices);
}

export function excerpt(text: string): string {
  const half = SHOWN_EVIDENCE / 2;
  return text.length > SHOWN_EVIDENCE ? `${text.slice(0, half)}\n[...]\n${text.slice(-half)}` : text;
}
