import { expect, test } from "vitest";
import { isCurrent, openWaits, outward } from "../../src/engine/state.js";
import { runJson } from "../../src/report/run-json.js";
import { randomness, randomWorkflow, simulate } from "./simulation.js";

const SEEDS = Array.from({ length: Number(process.env.BATON_SEEDS ?? 800) }, (_, seed) => seed);
const WORKFLOWS = SEEDS.map((seed) => randomWorkflow(randomness(seed)));

/** Runs every seed's workflow. The checks here look at the state alone, and use none of the engine's own rules. */
function forEachRun({ onStart = () => {}, onEnd = () => {}, onSendBack }) {
  let runs = 0;
  for (const [seed, { workflow, files }] of WORKFLOWS.entries()) {
    if (!workflow) continue;
    runs++;
    try {
      onEnd(simulate(workflow, randomness(SEEDS.length + seed), onStart, onSendBack));
    } catch (error) {
      throw new Error(`seed ${seed}: ${error.message}\n${Object.values(files).join("\n")}`, { cause: error });
    }
  }
  expect(runs).toBeGreaterThan(SEEDS.length * 0.6);
}

/** The generator depends only on siblings, and on siblings of the containers around a step. */
function dependenciesOf(instance) {
  return instance.step.dependsOn.map((id) => {
    let { body } = instance;
    while (!body.instances.has(id)) body = body.owner.instance.body;
    return body.instances.get(id);
  });
}

function insideOf(instance) {
  const attempt = instance.attempts.length > instance.chainStart ? instance.attempts.at(-1) : undefined;
  const bodies = attempt?.items ? attempt.bodies : (attempt?.bodies.slice(-1) ?? []);
  return bodies.flatMap(({ instances }) => [...instances.values()]);
}

test("no step starts before its dependencies allow", () => {
  let checked = 0;
  forEachRun({
    onStart(instance) {
      const ends = dependenciesOf(instance).map(({ end }) => end);
      checked += ends.length;
      if (!isCurrent(instance.body)) throw new Error(`${instance.key} started in a round or attempt that was left`);
      if (ends.includes(undefined)) throw new Error(`${instance.key} started before a dependency ended`);
      const good = ({ status, skip }) => status === "success" || skip === "tolerated";
      const bad = ({ status, skip }) => status === "failed" || skip === "failure";
      const allowed = {
        success: ends.every(good),
        not_failed: !ends.some(bad),
        any_success: !ends.some(bad) && (ends.length === 0 || ends.some(({ status }) => status === "success")),
        failure: ends.some(bad),
        always: true,
      };
      if (!allowed[instance.step.runIf] || instance.step.when?.source === "1 == 2")
        throw new Error(`${instance.key} should not have started`);
    },
  });
  expect(checked).toBeGreaterThan(1000);
});

test("nothing behind an undecided or rejected approval starts", () => {
  let approvalsPassed = 0;
  forEachRun({
    onStart(instance, state) {
      const behind = new Set(dependenciesOf(instance));
      for (const earlier of behind)
        for (const next of [...dependenciesOf(earlier), ...insideOf(earlier)]) behind.add(next);
      for (const { key, step, end } of behind) {
        // One that a condition left out was never due.
        if (step.action.type !== "approve" || end?.skip === "when" || end?.skip === "condition") continue;
        const choice = state.waits.findLast((wait) => wait.key === key)?.decision?.choice;
        if (choice !== "approve" || end?.status !== "success") throw new Error(`${instance.key} started behind ${key}`);
        const seen = dependenciesOf(state.instances.get(key)).filter((one) => one.step.action.type !== "approve");
        if (seen.some((one) => one.end.at > end.at)) throw new Error(`${key} was approved before its work was done`);
        if (end.at < state.start.at)
          throw new Error(`${instance.key} started behind ${key}, as approved for another run`);
        approvalsPassed++;
      }
    },
  });
  expect(approvalsPassed).toBeGreaterThan(200);
});

test("a redo, a fork or a revision reopens its steps and all after them, and no other finished step", () => {
  const seen = { redo: 0, revise: 0, kept: 0 };
  const around = (instance) => [instance, ...[...outward(instance.body)].flatMap(({ owner }) => owner?.instance ?? [])];
  /** These, and whatever waits for one of them or for a container around it. */
  function withFollowers(instances) {
    const found = new Set(instances.flatMap(around));
    for (const { body, step } of found)
      for (const sibling of body.instances.values()) if (sibling.step.after.includes(step.id)) found.add(sibling);
    return found;
  }
  forEachRun({
    onSendBack(state, steps, choice) {
      const all = [...state.instances.values()];
      const isCutShort = ({ end }) => end?.status === "failed" || ["failure", "halted"].includes(end?.skip);
      const [due, allowed] = [withFollowers(steps), withFollowers([...steps, ...all.filter(isCutShort)])];
      const finished = all.filter((instance) => instance.end && !allowed.has(instance));
      seen[choice]++;
      seen.kept += finished.length;
      return () => {
        const lost = finished.find(({ end }) => !end);
        if (lost) throw new Error(`${lost.key} was reopened`);
        const stale = [...due].find(({ end, body }) => end && isCurrent(body));
        if (stale) throw new Error(`${stale.key} was not reopened`);
      };
    },
  });
  expect(Math.min(seen.redo, seen.revise * 10, seen.kept)).toBeGreaterThan(300);
});

test("every run ends or waits for a person, and replaying its events gives the same state", () => {
  const endings = new Set();
  forEachRun({
    onEnd({ state, replayed }) {
      if (!state.end && openWaits(state).length === 0) throw new Error("the run is stuck");
      if (
        state.end?.status === "success" &&
        [...state.root.instances.values()].some(({ end }) => !end || end.status === "failed")
      ) {
        throw new Error("the run succeeded with a step that did not");
      }
      endings.add(state.end?.status ?? "waiting");
      const view = (folded) => JSON.stringify(runJson({ state: folded, world: { read: String } }));
      if (view(replayed()) !== view(state)) throw new Error("the replay differs");
    },
  });
  expect([...endings].sort()).toEqual(["aborted", "failed", "success", "waiting"]);
});

test("a `once` step that took effect, or may have, acts again only when a person says so", () => {
  let repeats = 0;
  forEachRun({
    onEnd({ state, events }) {
      const [effects, allowed] = [new Set(), new Set()];
      for (const { type, key, wait, choice, attempt, executor } of events) {
        if (type === "decided" && (choice === "resume" || choice === "reset-iteration"))
          allowed.add(wait.split("@")[0]);
        const instance = state.instances.get(key);
        if (type !== "attempted" || !executor || !instance.step.once) continue;
        const around = [...outward(instance.body)];
        // It runs in each round of a loop.
        if (around.some(({ iteration }) => iteration)) continue;
        const identity = JSON.stringify([instance.path, around.map(({ item }) => item?.value)]);
        if (effects.has(identity) && !allowed.has(key)) throw new Error(`${key} acted twice`);
        if (effects.delete(identity)) repeats++;
        allowed.delete(key);
        if (instance.attempts[attempt - 1].result?.error?.message !== "broke") effects.add(identity);
      }
    },
  });
  expect(repeats).toBeGreaterThan(20);
});
