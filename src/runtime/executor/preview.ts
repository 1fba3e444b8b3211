// What each step of a run would be given, from a run in memory in which nothing acts and every step is reached.

import { readJson, writeJson } from "../../base/json.js";
import type { Start } from "../../engine/events.js";
import { apply, fold } from "../../engine/fold.js";
import { Scheduler } from "../../engine/scheduler.js";
import { type Instance, openWaits, type World } from "../../engine/state.js";
import type { Task } from "../../engine/task.js";
import { frameOf, workOf } from "../../engine/tasks.js";
import { GITHUB_VALUES } from "../../workflow/language/github-values.js";
import type { Step, Workflow } from "../../workflow/language/model.js";
import { allReferences } from "../../workflow/language/references.js";
import { walk } from "../../workflow/language/tree.js";

/** A step that acts has a `task`; one that waits, a `question`. `step` is as written. */
export type Previewed = { step: Step; path: string } & ({ task: Task } | { question: string });

const UNLIMITED = { tokens: Infinity, seconds: Infinity, apiCalls: Infinity };

export function preview(start: Start, workflow: Workflow, world: World): Previewed[] {
  const written = new Map([...walk(workflow.steps)].map(({ path, step }) => [path, step]));
  const state = fold({ ...start, stubs: undefined, budget: UNLIMITED, at: 0 }, unconditional(workflow), []);
  const github = Object.fromEntries(Object.keys(GITHUB_VALUES).map((name) => [name, `<${name}, from GitHub>`]));
  const engine = { state, world: { ...world, github, exists: () => true } };
  const scheduler = new Scheduler(engine, (fact) => apply(state, { ...fact, event: "", at: world.now() }));
  const previews: Previewed[] = [];
  const about = ({ path, step }: Instance) => ({ path, step: written.get(path) ?? step });
  for (scheduler.settle(); !state.end; scheduler.settle()) {
    for (const { instance, via } of [...scheduler.ready.values()]) {
      const { key, step } = instance;
      previews.push({
        ...about(instance),
        task: { ...frameOf(engine, instance, 1), work: workOf(engine, instance, via) },
      });
      scheduler.record({ type: "attempted", key, attempt: 1, via, executor: "preview" });
      scheduler.record({ type: "returned", key, attempt: 1, result: { output: `<output of ${step.id}>` } });
    }
    for (const { instance, wait } of openWaits(state)) {
      if (wait.kind !== "escalation") previews.push({ ...about(instance), question: wait.prompt });
      scheduler.record({
        type: "finished",
        key: instance.key,
        status: "success",
        answer: wait.kind === "approve" ? "" : `<output of ${instance.step.id}>`,
      });
    }
  }
  return previews;
}

/** A copy in which nothing hangs on a result. */
function unconditional(workflow: Workflow): Workflow {
  const copy = readJson<Workflow>(writeJson(workflow));
  for (const reference of allReferences(copy)) {
    if (reference.kind === "step") reference.path = [];
    // These may stand for a step's output too, which is only a placeholder here.
    if (reference.kind === "item" || reference.kind === "input") reference.optional = [...reference.path.keys()];
  }
  for (const { step } of walk(copy.steps)) {
    Object.assign(step, { when: undefined, runIf: "always", onFail: "skip" });
    // Its one round does not pass, and the escalation is then waved through like any wait.
    if (step.action.type === "loop") Object.assign(step.action, { maxIterations: 1, onMaxIterations: "escalate" });
    if (step.action.type === "workflow") {
      for (const input of step.action.workflow.inputs)
        Object.assign(input, { type: "json", options: undefined, required: false });
    }
  }
  return copy;
}
