// What a model step is told of the past: its own last answer, the last round, and what people have said.

import { isDeepStrictEqual } from "node:util";
import { directionsFor, sharesItems } from "./directions.js";
import { findingsOf } from "./findings.js";
import { itemsAround } from "./names.js";
import { resultOf, roundOf } from "./outputs.js";
import { isReviewer } from "./reviewers.js";
import { evidenceOf } from "./rounds.js";
import { type Body, childInstances, type EngineContext, type Instance, outward, type RunState } from "./state.js";
import type { Feedback, ModelWork } from "./task.js";

/** The rounds before this one, latest first. */
function earlierRounds(round: Body): Body[] {
  const rounds = round.owner?.attempt.bodies ?? [];
  return rounds.slice(0, rounds.indexOf(round)).reverse();
}

/** The same step, for the same items, in the earlier rounds of its loop. Latest first. */
export function inEarlierRounds(state: RunState, { key, body }: Instance): Instance[] {
  const round = roundOf(body);
  if (!round) return [];
  // A key has only an item's number, and the list may differ from round to round.
  return earlierRounds(round)
    .flatMap((earlier) => state.instances.get(earlier.key + key.slice(round.key.length)) ?? [])
    .filter((earlier) => isDeepStrictEqual(itemsAround(earlier.body), itemsAround(body)));
}

function stepsIn(instances: Iterable<Instance>): Instance[] {
  return [...instances].flatMap((instance) => [instance, ...stepsIn(childInstances(instance))]);
}

/** What it said before it was revised, or else in the latest round in which it answered. */
export function lastAnswerOf({ state, world }: EngineContext, instance: Instance): string | undefined {
  const { attempts, standsFrom, chainStart } = instance;
  const answer = [
    ...attempts
      .slice(standsFrom, chainStart)
      .map(({ result }) => result)
      .reverse(),
    ...inEarlierRounds(state, instance).map(resultOf),
  ].find((result) => result?.output && (!result.error || result.error.cause === "token"));
  return answer && world.read(answer.said ?? answer.output ?? "");
}

/** Why the last round did not pass, and its results. A merge's open issues stand for the reviews that it read. */
export function lastRoundOf(engine: EngineContext, instance: Instance): NonNullable<ModelWork["round"]>["last"] {
  const round = roundOf(instance.body);
  const [last] = round ? earlierRounds(round) : [];
  if (!last?.verdict) return undefined;
  const evidence = last.verdict.evidence.flatMap((key) => engine.state.instances.get(key) ?? []);
  const merges = stepsIn(last.instances.values()).filter((step) => resultOf(step)?.feedback !== undefined);
  const merged = merges.flatMap(({ step: { action } }) => (action.type === "merge_reviews" ? action.reviewers : []));
  const deciding = [...new Set([...evidence, ...merges.slice(-1)])];
  const told = new Set([instance.step.id, ...merged, ...[...deciding, ...merges].map(({ step }) => step.id)]);
  const isAnswer = ({ step }: Instance) => step.action.type === "user_input" && trustsAnswers(engine.state);
  const others = [...last.instances.values()]
    .filter((step) => !isAnswer(step))
    .flatMap((step) => findingsOf(engine, step));
  const findings = deciding
    .filter((step) => !isAnswer(step) && step.step.id !== instance.step.id)
    .map((step) => ({ step: step.step.id, output: evidenceOf(engine, step) }));
  return { reason: last.verdict.reason, findings: [...others.filter(({ step }) => !told.has(step)), ...findings] };
}

/** An outsider may answer a question of the run that they started, and gives no instructions. */
function trustsAnswers({ start }: RunState): boolean {
  return !start.origin.untrusted;
}

/**
 * All that people have said to the step, and answered in earlier rounds of the loops around it. A reviewer also hears
 * what was asked of other steps, or it would take that for a fault. Oldest first.
 */
export function feedbackOf({ state }: EngineContext, instance: Instance): Feedback[] {
  const own = directionsFor(state, instance);
  const hearsAll = state.directions.length > own.length && isReviewer(instance);
  const directions = (hearsAll ? state.directions.filter((one) => sharesItems(one, instance)) : own).flatMap((one) =>
    one.text ? { at: one.at, by: one.by.name, text: one.text, to: own.includes(one) ? undefined : one.to.step.id } : [],
  );
  const rounds = [...outward(instance.body)].filter(({ iteration }) => iteration !== undefined).flatMap(earlierRounds);
  const answers = stepsIn(rounds.flatMap(({ instances }) => [...instances.values()])).flatMap(({ key, step, end }) => {
    if (step.action.type !== "user_input" || !end?.answer || !trustsAnswers(state)) return [];
    const by = state.waits.findLast((wait) => wait.key === key)?.decision?.by.name ?? "A person";
    return { at: end.at, by, text: end.answer, to: undefined };
  });
  return [...directions, ...answers].sort((a, b) => a.at - b.at).map(({ by, text, to }) => ({ by, text, to }));
}
