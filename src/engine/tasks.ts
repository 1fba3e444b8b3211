// An attempt as a Task: every reference filled in, and what a model is told of the run so far.

import { createHash } from "node:crypto";
import { UserError } from "../base/errors.js";
import { writeJson } from "../base/json.js";
import { GITHUB_VALUES, githubValuesIn } from "../workflow/language/github-values.js";
import type { ModelAction, Template } from "../workflow/language/model.js";
import { isModelAction } from "../workflow/language/tree.js";
import { asText, type Resolve, referencesOf, renderTemplate } from "../workflow/language/values.js";
import { fill } from "../workflow/step-types/github.js";
import { githubDescriptorOf, isGitHubAction } from "../workflow/step-types/index.js";
import { withoutClosings } from "./closings.js";
import { timeLeft } from "./containers.js";
import { conversationOf } from "./conversation.js";
import type { Via } from "./events.js";
import { findingsOf } from "./findings.js";
import { dataOf, locate, patternBranch, renderPath, resolverAt, resultOf, roundOf } from "./outputs.js";
import { dependenciesOf } from "./readiness.js";
import { feedbackOf, inEarlierRounds, lastAnswerOf, lastRoundOf } from "./recall.js";
import { isReviewer, verdictsOf } from "./reviewers.js";
import { isDegraded } from "./rounds.js";
import { effectiveAction } from "./shape.js";
import {
  childInstances,
  type EngineContext,
  enclosing,
  type Instance,
  lastAttempt,
  outward,
  type RunState,
  wasLeftOut,
} from "./state.js";
import type { Finding, MergeWork, ModelWork, Task, Work } from "./task.js";
import { unmaskedResolverAt } from "./unmasked.js";
import { followsWriter } from "./upstream-writers.js";

/** A task less its work: what holds of the result, whoever does it or stands in for it. */
export type Frame = Omit<Task, "work">;

export function frameOf(engine: EngineContext, instance: Instance, attempt: number): Frame {
  const { key, path, step, body } = instance;
  const resolve = unmaskedResolverAt(engine, body, secretsOf(instance));
  const owners = [...outward(body)].flatMap(({ owner }) => owner ?? []).filter((owner) => !owner.instance.step.forEach);
  // A container's `env` reaches the steps inside, and theirs wins.
  const env = [...owners.map((owner) => owner.instance).reverse(), instance].flatMap((holder) => {
    const resolveThere = unmaskedResolverAt(engine, holder.body, secretsOf(holder));
    return Object.entries(holder.step.env).map(([name, template]) => [
      name,
      intact(engine.state, renderTemplate(template, resolveThere)),
    ]);
  });
  const limits = owners
    .filter((owner) => owner.attempt.via.kind !== "stand_in")
    .map((owner) => timeLeft(engine, owner.instance, owner.attempt));
  const { type, path: outputPath, schema } = step.output;
  return {
    key,
    step: step.id,
    name: step.name,
    path,
    attempt,
    iteration: roundOf(body)?.iteration,
    timeout: Math.max(0, Math.min(step.timeout ?? Infinity, ...limits)),
    env: Object.fromEntries(env),
    secrets: secretsOf(instance),
    permissions: [instance, ...owners.map((owner) => owner.instance)].find(
      (holder) => holder.step.placement.permissions,
    )?.step.placement.permissions,
    output: { type, path: outputPath && renderPath(engine, outputPath, resolve), schema },
    artifacts: step.artifacts.map((template) => renderPath(engine, template, resolve)),
  };
}

/** A command must not act on a value that lost bytes, such as a file's name. The value may have passed through several steps. */
function intact({ instances }: RunState, value: string): string {
  if (/\p{Surrogate}/u.test(value))
    throw new UserError("a value holds half of a Unicode character, from an escape in JSON");
  const source =
    value.includes("\uFFFD") && [...instances.values()].findLast((step) => step.attempts.at(-1)?.result?.notUtf8);
  if (!source) return value;
  throw new UserError(
    `"${source.step.id}" printed bytes that are not UTF-8, and a value made of them would reach this step altered`,
    "Pass them in a file, or convert them with iconv or base64",
  );
}

function secretsOf({ step, body }: Instance): string[] {
  return [
    ...new Set([...step.secrets, ...[...outward(body)].flatMap(({ owner }) => owner?.instance.step.secrets ?? [])]),
  ];
}

export function workOf(engine: EngineContext, instance: Instance, via: Via): Work {
  const effective = effectiveAction(instance.step, via);
  const resolve = resolverAt(engine, instance.body, secretsOf(instance));
  if (isGitHubAction(effective)) {
    const read = githubDescriptorOf(effective).closesIssues ? withoutClosings(engine.state, resolve) : resolve;
    const values = fill(effective, (template) => renderTemplate(template, read));
    const reviews = "from" in effective ? mergeWork(engine, instance, effective.from).reviews : undefined;
    return {
      kind: "github",
      type: effective.type,
      values,
      reviews,
      patternBranch: patternBranch(engine, instance.body),
    };
  }
  switch (effective.type) {
    case "terminal":
    case "gate": {
      const { source, script, values } = effective.command;
      const unmasked = unmaskedResolverAt(engine, instance.body, secretsOf(instance));
      return {
        kind: "command",
        source,
        script,
        values: values.map((reference) => intact(engine.state, asText(unmasked(reference)))),
      };
    }
    case "llm":
    case "agent":
      return modelWork(engine, instance, effective, resolve);
    case "merge_reviews":
      return mergeWork(engine, instance, effective.reviewers);
    default:
      throw new UserError(`a step of type ${effective.type} does not act`);
  }
}

/** The same for two goes at a step with the same inputs and the same values in its text. */
export function cacheKeyOf(engine: EngineContext, instance: Instance): string {
  const { step, body, path } = instance;
  const { action } = step;
  const references =
    "command" in action ? action.command.values : isModelAction(action) ? referencesOf(action.prompt) : [];
  const steady = [...references, ...Object.values(step.env).flatMap(referencesOf)].filter(
    (reference) => reference.kind !== "run" || reference.field === "diff",
  );
  const resolve = resolverAt(engine, body);
  const inputs = Object.entries(body.scope.inputs).sort(([a], [b]) => (a < b ? -1 : 1));
  const given = [path, inputs, resolve({ kind: "item", path: [] }), steady.map((reference) => resolve(reference))];
  return createHash("sha256").update(writeJson(given)).digest("hex").slice(0, 32);
}

/** The results of a step's direct dependencies. The first steps in a container have the container's. */
function upstreamOf(engine: EngineContext, instance: Instance): Finding[] {
  const { owner, scope } = instance.body;
  const inherits = instance.step.after.length === 0 && owner?.instance.body.scope === scope;
  const own = dependenciesOf(instance).flatMap((dependency) => findingsOf(engine, dependency));
  const inherited = inherits ? upstreamOf(engine, owner.instance) : [];
  return [...inherited.filter(({ step }) => !own.some((finding) => finding.step === step)), ...own];
}

function modelWork(engine: EngineContext, instance: Instance, action: ModelAction, resolve: Resolve): ModelWork {
  const { body } = instance;
  const { workflow, inputs } = body.scope;
  const quoted = referencesOf(action.prompt);
  const told = new Set(
    quoted.flatMap((reference) =>
      reference.kind === "step" && reference.field === "output" && !reference.previous ? [reference.step] : [],
    ),
  );
  const isNew = ({ step }: Finding) => !told.has(step);
  const upstream = upstreamOf(engine, instance).filter(isNew);
  for (const { step } of upstream) told.add(step);
  const round = roundOf(body);
  const item = quoted.some(({ kind }) => kind === "item")
    ? undefined
    : enclosing(body, (outer) => outer.item !== undefined)?.item;
  return {
    ...action,
    kind: "model",
    prompt: action.prompt && renderTemplate(action.prompt, pointingAtFetched(resolve)),
    fetched: githubValuesIn(quoted).map((name) => ({
      title: GITHUB_VALUES[name].title,
      text: asText(resolve({ kind: "github", name })) || "There is none.",
    })),
    model: action.model ?? nameIn(action.templates?.model, "model", resolve),
    backend: action.backend ?? nameIn(action.templates?.backend, "backend", resolve),
    conversation: conversationOf(engine, instance, action),
    workflow: { name: workflow.name, description: workflow.description },
    inputs,
    item: item?.value,
    upstream,
    diff: followsWriter(instance) ? engine.world.diff() : undefined,
    verdicts: verdictsOf(instance),
    reviews: isReviewer(instance),
    lastAnswer: lastAnswerOf(engine, instance),
    feedback: feedbackOf(engine, instance),
    round: round && {
      number: round.iteration ?? 1,
      earlier: [...round.instances.values()]
        .flatMap((step) => (step.end ? findingsOf(engine, step) : []))
        .filter(isNew),
      last: lastRoundOf(engine, instance),
    },
  };
}

function pointingAtFetched(resolve: Resolve): Resolve {
  return (reference, ...rest) =>
    reference.kind === "github"
      ? `"${GITHUB_VALUES[reference.name].title}" (under Context)`
      : resolve(reference, ...rest);
}

function mergeWork(engine: EngineContext, instance: Instance, reviewers: string[]): MergeWork {
  const leaves = (step: Instance): Instance[] => {
    const type = effectiveAction(step.step, lastAttempt(step)?.via).type;
    return (type === "each" || type === "parallel") && step.end?.status === "success"
      ? childInstances(step).flatMap(leaves)
      : [step];
  };
  const reviews = reviewers
    .flatMap((id) => locate(instance.body, id).found.flatMap(leaves))
    .filter((reviewer) => !wasLeftOut(reviewer))
    .map((reviewer) => {
      const { step, end, body } = reviewer;
      const answered = end?.status === "success" && !resultOf(reviewer)?.error && !isDegraded(reviewer);
      const answer = answered ? findingsOf(engine, reviewer)[0] : undefined;
      return { reviewer: body.item ? `${step.id}#${body.item.index + 1}` : step.id, answer };
    });
  return { kind: "merge_reviews", reviews, previous: previousData(engine, instance) };
}

function previousData(engine: EngineContext, instance: Instance): MergeWork["previous"] {
  const earlier = inEarlierRounds(engine.state, instance).find(({ end }) => end?.status === "success");
  return earlier && dataOf(engine, earlier);
}

/** A value that comes to nothing leaves the key unset. It may be a model's words, and goes on a command line. */
function nameIn(template: Template | undefined, key: string, resolve: Resolve): string | undefined {
  const name = template && renderTemplate(template, resolve).trim();
  if (!name || /^[^-\n][^\n]{0,199}$/.test(name)) return name || undefined;
  throw new UserError(
    `${key}: ${template?.source} did not come to a name, but to ${JSON.stringify(name.slice(0, 60))}`,
  );
}
