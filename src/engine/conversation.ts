// Which earlier attempts a model step's conversation is made of.
import type { ModelAction } from "../workflow/language/model.js";
import { FRESH } from "../workflow/language/sessions.js";
import { isModelAction } from "../workflow/language/tree.js";
import { attemptsOf, inEveryRound } from "./every-round.js";
import { isReviewer } from "./reviewers.js";
import { effectiveAction } from "./shape.js";
import { type Body, type EngineContext, type Instance, outward, type StepAttempt, standingAttempts } from "./state.js";
import type { Conversation, Turn } from "./task.js";

export function conversationOf(engine: EngineContext, instance: Instance, { session }: ModelAction): Conversation {
  const isNamed = session !== undefined && session !== FRESH;
  const startsAnew = session === FRESH || (!isNamed && isReviewer(instance));
  const candidates = isNamed ? inSession(instance, session) : inEveryRound(instance).flatMap(attemptsOf);
  const all = candidates.filter((taken) => isTurn(engine, taken));
  // A step that starts anew is still told of an attempt that was cut short.
  const unfinished = all.slice(
    all.findLastIndex((taken) => taken.instance !== instance || !taken.attempt.result?.error) + 1,
  );
  const taken = startsAnew ? unfinished : all;
  const latest = new Map(taken.map((each) => [each.instance.path, each.instance]));
  const current = instance.attempts.at(-1);
  return {
    id: current && !current.result ? idOf({ instance, attempt: current }) : "",
    isFresh: session === FRESH,
    stopped: unfinished.at(-1)?.attempt.result?.error?.message,
    earlier: taken.map((each) => turnOf(engine, each, instance, latest.get(each.instance.path) === each.instance)),
  };
}

/** Two machines may each have made an attempt of the same number. */
function idOf({ instance, attempt }: StepAttempt): string {
  return `${instance.key} ${attempt.number} ${attempt.executor}`;
}

function actionOf({ instance, attempt }: StepAttempt): ModelAction | undefined {
  const action = effectiveAction(instance.step, attempt.via);
  return action.type !== "each" && action.type !== "stand_in" && isModelAction(action) ? action : undefined;
}

/** A name belongs to its workflow file, unless the step that uses the file has that `session` too. */
function homeOf({ body }: Instance, session: string): Body {
  const top = [...outward(body)].findLast(({ scope }) => scope === body.scope) ?? body;
  const user = top.owner?.instance;
  return user?.step.action.type === "workflow" && user.step.action.session === session ? homeOf(user, session) : top;
}

/** Oldest first. Each item of a `for_each` goes on from the steps before it, and never from another item. */
function inSession(instance: Instance, session: string): StepAttempt[] {
  const top = homeOf(instance, session);
  const around = [...outward(instance.body)];
  const items = new Map(
    around.flatMap(({ owner, item }) => (owner && item ? [[owner.instance.path, item.index]] : [])),
  );
  const isOtherItem = ({ owner, item }: Body) =>
    owner !== undefined && item !== undefined && (items.get(owner.instance.path) ?? item.index) !== item.index;
  return [...standingAttempts(top)]
    .filter((taken) => actionOf(taken)?.session === session && homeOf(taken.instance, session) === top)
    .filter((taken) => ![...outward(taken.instance.body)].some(isOtherItem))
    .sort((a, b) => a.attempt.clock - b.attempt.clock || a.attempt.startedAt - b.attempt.startedAt);
}

/** Whether an attempt is a turn of the conversation. A retry after a fault starts from where the faulty attempt did. */
function isTurn({ state }: EngineContext, taken: StepAttempt): boolean {
  const { instance, attempt } = taken;
  const { result, usage, number, via } = attempt;
  if (!result || !attempt.executor || via.kind === "degrade" || !actionOf(taken)) return false;
  if (!result.error) return true;
  const { cause, quota, retryAfter } = result.error;
  if (cause === "interrupted" || cause === "timeout") return true;
  if (quota || retryAfter !== undefined) return usage.tokens !== 0;
  const wasLast = number === instance.chainStart || (instance.end !== undefined && number === instance.attempts.length);
  return wasLast || state.directions.some(({ to, after }) => to === instance && after === number);
}

/** Of a loop, only each step's latest round is retold, and the brief has the step's own anyway. */
function turnOf({ state, world }: EngineContext, taken: StepAttempt, asker: Instance, isLatest: boolean): Turn {
  const { instance, attempt } = taken;
  const { result } = attempt;
  const turn = { id: idOf(taken), step: instance.step.id, run: attempt.inherited ? state.fork?.from : undefined };
  const isRetold = instance === asker || (instance.path !== asker.path && (isLatest || instance.body.item));
  if (!isRetold || !result || result.error) return turn;
  const prompt = instance === asker ? undefined : actionOf(taken)?.prompt?.source;
  return { ...turn, prompt, answer: world.read(result.said ?? result.output ?? "") };
}
