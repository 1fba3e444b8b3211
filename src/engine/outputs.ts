// What the steps after a step read of its result, and what a reference means at a place in the run.

import { UserError } from "../base/errors.js";
import { readJson } from "../base/json.js";
import type { Json, Reference, Template } from "../workflow/language/model.js";
import {
  asText,
  own,
  parseExactJson,
  type Reading,
  type Resolve,
  renderTemplate,
  templateValue,
} from "../workflow/language/values.js";
import { branchName, ownBranch } from "./branch-name.js";
import type { Result } from "./events.js";
import { missing, readFields } from "./fields.js";
import { earlierEffect } from "./once.js";
import { runLogOf } from "./run-log.js";
import { effectiveAction, lineagesIn } from "./shape.js";
import {
  type Body,
  childInstances,
  type EngineContext,
  enclosing,
  type Instance,
  lastAttempt,
  outward,
  resultBodies,
  wasLeftOut,
} from "./state.js";

export type StepStatus = "pending" | "running" | "paused" | "success" | "failed" | "skipped";

/** The latest result. While a stand-in runs, that is the failure that it stands in for. */
export function resultOf(instance: Instance): Result | undefined {
  const { attempts, chainStart, end } = instance;
  // A `once` step that a person did not let run again still has what it gave before.
  if (!lastAttempt(instance)) return end?.skip === "tolerated" || end?.forcedBy ? earlierEffect(instance) : undefined;
  return attempts.findLast(({ result }, index) => result && index >= chainStart)?.result;
}

export function stepStatus(instance: Instance): StepStatus {
  if (instance.wait) return "paused";
  if (instance.end) return instance.end.status;
  const attempt = lastAttempt(instance);
  if (!attempt || attempt.result) return "pending";
  if (attempt.executor) return "running";
  const inside = childInstances(instance).map(stepStatus);
  return inside.includes("paused") && !inside.includes("running") ? "paused" : "running";
}

/** The step whose result is this one's output: the last that ran in a loop, a stand-in or a plain sub-workflow. */
function speakerFor(instance: Instance): Instance {
  const attempt = lastAttempt(instance);
  if (!attempt || attempt.executor || resultOf(instance)?.output !== undefined) return instance;
  const effective = effectiveAction(instance.step, attempt.via);
  const gathers =
    effective.type === "workflow"
      ? effective.workflow.outputs.length > 0
      : effective.type === "each" || effective.type === "parallel";
  const last = gathers ? undefined : childInstances(instance).findLast(hasSpoken);
  return last ? speakerFor(last) : instance;
}

function hasSpoken(instance: Instance): boolean {
  return Boolean(lastAttempt(instance) ?? resultOf(instance)) || instance.end?.answer !== undefined;
}

/** A step's output: text, or for a container the JSON that it gathers. */
export function outputOf(engine: EngineContext, step: Instance): Json {
  const instance = speakerFor(step);
  if (instance.end?.answer !== undefined) return instance.end.answer;
  const text = resultOf(instance)?.output;
  if (text !== undefined) return engine.world.read(text);
  const attempt = lastAttempt(instance);
  const [body] = resultBodies(instance);
  if (!attempt || attempt.executor) return null;
  const children = childInstances(instance);
  const childValue = (child: Instance) => (child.end?.status === "success" ? typedOutputOf(engine, child) : null);
  const effective = effectiveAction(instance.step, attempt.via);
  if (effective.type === "each") return children.map(childValue);
  if (effective.type === "parallel")
    return Object.fromEntries(children.map((child) => [child.step.id, childValue(child)]));
  if (body && effective.type === "workflow" && effective.workflow.outputs.length > 0)
    return declaredOutputs(engine, body, orEmpty(resolverAt(engine, body)));
  return null;
}

/** The output as JSON, if it is any. */
export function dataOf(engine: EngineContext, instance: Instance): Json | undefined {
  const data = resultOf(speakerFor(instance))?.data;
  const value = data === undefined ? outputOf(engine, instance) : engine.world.read(data);
  return typeof value === "string" ? parseExactJson(value) : value;
}

function isTyped({ step: { output } }: Instance): boolean {
  return output.type === "json" || output.schema !== undefined;
}

function typedOutputOf(engine: EngineContext, instance: Instance): Json {
  const data = isTyped(instance) || isTyped(speakerFor(instance)) ? dataOf(engine, instance) : undefined;
  return data === undefined ? outputOf(engine, instance) : data;
}

/** For what only shows a value. A step that could not be given it has failed already, and says why. */
export function orEmpty(resolve: Resolve): Resolve {
  return (reference) => {
    try {
      return resolve(reference);
    } catch (error) {
      if (error instanceof UserError) return null;
      throw error;
    }
  };
}

export function declaredOutputs(
  engine: EngineContext,
  body: Body,
  resolve = resolverAt(engine, body),
): Record<string, Json> {
  return Object.fromEntries(
    body.scope.workflow.outputs.map(({ name, type, value: template }) => {
      if (type === "file") return [name, renderPath(engine, template, resolve)];
      const value = templateValue(template, resolve);
      if (type === "text") return [name, asText(value)];
      const parsed = typeof value === "string" && !givesData(body, template) ? parseExactJson(value) : undefined;
      return [name, parsed === undefined ? value : parsed];
    }),
  );
}

/** Whether a template is one value out of JSON. A text there is a text, even if it looks like a number or a list. */
export function givesData({ scope }: Body, { parts: [only, ...more] }: Template): boolean {
  if (typeof only !== "object" || more.length > 0 || only.kind === "event" || !("path" in only)) return false;
  const input = only.kind === "input" ? scope.workflow.inputs.find(({ name }) => name === only.name) : undefined;
  return only.path.length > 0 || input?.type === "json";
}

export function renderPath({ world }: EngineContext, template: Template, resolve: Resolve): string {
  return renderTemplate(template, resolve).replace(/^~(?=\/|$)/, () => world.home);
}

/**
 * The instances that a step id means from inside a body: the one in this round or item, else the latest; several when
 * it is inside a `for_each`. If its container never opened, that container is given, and `exact` is false.
 */
export function locate(from: Body, id: string): { found: Instance[]; exact: boolean; many: boolean } {
  const { top, below } = topOf(from, id);
  if (!top) return { found: [], exact: false, many: false };
  let found = [top];
  let many = false;
  for (const next of below) {
    many ||= found.some(({ step }) => step.forEach);
    const containers = found.flatMap((instance) => (instance.step.forEach ? childInstances(instance) : [instance]));
    const inside = containers.flatMap((instance) => resultBodies(instance)[0]?.instances.get(next) ?? []);
    if (inside.length === 0) return { found, exact: false, many };
    found = inside;
  }
  return { found, exact: true, many };
}

/** The instance, in this body or one around it, that is the step or holds it. `below` are the ids from there down. */
export function topOf(from: Body, id: string): { top?: Instance; below: string[] } {
  const lineage = lineagesIn(from.scope.workflow).get(id) ?? [];
  for (const body of outward(from)) {
    if (body.scope !== from.scope) break;
    const depth = lineage.findLastIndex((ancestor) => body.instances.has(ancestor));
    const top = body.instances.get(lineage[depth] ?? "");
    if (top) return { top, below: lineage.slice(depth + 1) };
  }
  return { below: [] };
}

/** As `locate`, for a reference. `previous` finds nothing in a loop's first round. */
export function locateRead(from: Body, { step, previous }: Reference & { kind: "step" }): ReturnType<typeof locate> {
  if (!previous) return locate(from, step);
  const around = lineagesIn(from.scope.workflow).get(step)?.slice(0, -1) ?? [];
  const round = enclosing(
    from,
    ({ iteration, owner }) => iteration !== undefined && around.includes(owner?.instance.step.id ?? ""),
  );
  const rounds = round?.owner?.attempt.bodies ?? [];
  const last = round && rounds[rounds.indexOf(round) - 1];
  return last ? locate(last, step) : { found: [], exact: true, many: false };
}

/** `secrets` are the ones that `{{env.X}}` may read. */
export function resolverAt(engine: EngineContext, body: Body, secrets: string[] = []): Resolve {
  const { origin } = engine.state.start;
  return (reference, reading) => {
    switch (reference.kind) {
      case "input": {
        const value = own(body.scope.inputs, reference.name) ?? null;
        // An optional input that was not given is empty, and so are its fields.
        return value === null ? null : readFields(value, reference.name, reference, reading);
      }
      case "step":
        return stepValue(engine, body, reference, reading);
      case "item":
        return readFields(
          enclosing(body, ({ item }) => item !== undefined)?.item?.value ?? null,
          "item",
          reference,
          reading,
        );
      case "last_run": {
        const { lastOutputs = "{}" } = engine.state.start;
        const value = own(readJson<Record<string, Json>>(engine.world.read(lastOutputs)), reference.name) ?? null;
        return value === null ? null : readFields(value, `last_run.outputs.${reference.name}`, reference, reading);
      }
      case "env":
        return engine.world.env(reference.name, secrets) ?? null;
      case "event":
        return readFields(origin.event ?? null, "event", { ...reference, optional: [...reference.path.keys()] });
      case "github":
        return engine.world.github?.[reference.name] ?? notFetched(reference.name);
      case "pr":
        return origin.pr?.[reference.field] ?? null;
      case "run":
        return runValue(engine, body, reference.field);
    }
  };
}

function notFetched(name: string): never {
  throw new UserError(
    `{{${name}}} is fetched only for a step that Baton itself does`,
    "Print it in a command step, and read that step's output.",
  );
}

function stepValue(
  engine: EngineContext,
  body: Body,
  reference: Reference & { kind: "step" },
  reading?: Reading,
): Json {
  const { step, field, path } = reference;
  const { found, exact, many } = locateRead(body, reference);
  // A round that failed may have ended before the step.
  const noResult = () =>
    reference.previous ? null : missing(`${step}.output has no field "${path[0]}": the step gave no result`, reading);
  if (!exact && path.length > 0 && !found.every((outer) => isEmptyByChoice(outer) || outer.end?.status === "success"))
    return noResult();
  if (!exact) return field === "status" ? "skipped" : null;
  const values = found.map((instance): Json => {
    const result = resultOf(instance);
    if (field === "status") return instance.end?.status ?? (result?.error ? "failed" : stepStatus(instance));
    if (field === "exit_code") return result?.exitCode ?? null;
    if (field === "stderr") return engine.world.read(result?.stderr ?? "");
    if (wasCut(instance)) {
      throw new UserError(`the output of "${step}" passed 16 MiB and was cut, so it cannot be used: pass it in a file`);
    }
    if (path.length > 0) {
      // A skipped item keeps its place in a list.
      if (isEmptyByChoice(instance) || (many && instance.end?.status === "skipped")) return null;
      const data = dataOf(engine, instance);
      if ((data ?? null) === null && instance.end?.status !== "success") return noResult();
      return readFields(data ?? outputOf(engine, instance), `${step}.output`, reference, reading);
    }
    if (reading?.typed) return typedOutputOf(engine, instance);
    // An answer that holds a verdict keeps the prose around its value.
    const speaker = speakerFor(instance);
    const value = isTyped(speaker) && speaker.step.output.type !== "file" ? resultOf(speaker)?.data : undefined;
    return value === undefined ? outputOf(engine, instance) : engine.world.read(value);
  });
  return many ? values : (values[0] ?? null);
}

/** A branch that was not taken, or a step that a person's force-pass went over. */
function isEmptyByChoice(instance: Instance): boolean {
  const isForced = ({ owner }: Body) => owner?.instance.end?.forcedBy !== undefined;
  return wasLeftOut(instance) || (instance.end?.status === "skipped" && [...outward(instance.body)].some(isForced));
}

function wasCut(instance: Instance): boolean {
  return resultOf(instance)?.cut === true || childInstances(instance).some(wasCut);
}

function runValue(engine: EngineContext, body: Body, field: (Reference & { kind: "run" })["field"]): Json {
  switch (field) {
    case "repo":
      return engine.world.workspace;
    case "branch":
      return patternBranch(engine, body) ?? engine.world.currentBranch();
    case "base_branch":
      return engine.state.start.base.branch ?? "";
    case "run_id":
      return engine.state.start.run;
    case "iteration":
      return roundOf(body)?.iteration ?? null;
    case "steps_count":
      return lineagesIn(body.scope.workflow).size;
    case "diff":
      return engine.world.diff();
    case "run_dir":
      return engine.world.runDir;
    case "memory":
      return engine.world.memory;
    case "at_terminal":
      return engine.state.start.atTerminal === true;
    case "run_log":
      return runLogOf(engine.state).join("\n");
  }
}

export function roundOf(body: Body): Body | undefined {
  return enclosing(body, ({ iteration }) => iteration !== undefined);
}

/** The nearest `branch_pattern`, made into a valid name. In the pattern itself, `{{branch}}` is the run's first. */
export function patternBranch(engine: EngineContext, from: Body): string | undefined {
  const body = enclosing(from, ({ scope }) => scope.workflow.branchPattern !== undefined);
  const pattern = body?.scope.workflow.branchPattern;
  if (!body || !pattern) return undefined;
  const resolve = resolverAt(engine, body);
  const { base, run } = engine.state.start;
  const rendered = renderTemplate(pattern, (reference) =>
    reference.kind === "run" && reference.field === "branch" ? (base.branch ?? "") : resolve(reference),
  );
  return ownBranch(engine.state, branchName(rendered) || `baton/${run}`);
}
