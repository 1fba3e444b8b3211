// Random workflows whose steps are all step.sh.
const HABITS = [
  "quick",
  "quick",
  "quick",
  "quick",
  "slow",
  "slow",
  "loud",
  "leaky",
  "daemon",
  "flaky",
  "flaky",
  "hangs",
];
const KINDS = ["plain", "plain", "plain", "fan", "fan", "loop", "loop", "approve", "approve"];

/** The agent runs the first line of its brief that calls the script. */
export function settingsFor(script) {
  const command = `eval "$(grep -F '${script}' | sed -n 1p)"`;
  return { backend: "soak", backends: { soak: { type: "command", command } } };
}

/**
 * Gives the workflow, the status that it must end with, and the approval to reject, if any.
 * A step's guards are the keys of the approvals and gates that must have passed before it begins.
 */
export function randomWorkflow(random, script) {
  const command = (key, habit, { guards, inputs }) =>
    `. '${script}' "${key}" ${habit} "${guards.join(",")}" "${inputs.map((id) => `{{${id}.output}}`).join(" ")}"`;
  const byAgentOrNot = (text) => (random.chance(0.4) ? { type: "agent", prompt: text } : { command: text });
  const acting = (id, key, before) => ({
    id,
    ...byAgentOrNot(command(key, random.pick(HABITS), before)),
    retry: { max_attempts: 3, delay: 0 },
    once: random.chance(0.08),
  });

  const builders = {
    plain: (id, before) => ({ step: acting(id, id, before) }),
    fan(id, before) {
      const items = Array.from({ length: random.between(2, 7) }, (_, index) => index + 1);
      return { step: { ...acting(id, `${id}#{{item}}`, before), for_each: items } };
    },
    approve: (id) => ({ step: { id, type: "approve" }, guard: id }),
    loop(id, before) {
      const rounds = random.between(1, 3);
      const key = (child) => `${id}#{{iteration}}/${id}-${child}`;
      const approvals = random.chance(0.25) ? [{ id: `${id}-ok`, type: "approve" }] : [];
      const afterWork = { guards: approvals.map(() => key("ok")), inputs: [`${id}-work`] };
      const check = {
        id: `${id}-check`,
        type: "gate",
        command: command(key("check"), `passes-at-${rounds}`, afterWork),
      };
      const steps = [acting(`${id}-work`, key("work"), before), ...approvals, check];
      return { step: { id, type: "loop", steps }, guard: `${id}#${rounds}/${id}-check` };
    },
    shut: (id, before) => ({ step: { id, type: "gate", command: command(id, "fails", before) }, guard: id }),
  };

  const made = [];
  const add = (kind, parents) => {
    const id = `s${made.length}`;
    const guards = [...new Set(parents.flatMap((parent) => parent.guards))];
    const inputs = parents.filter((parent) => parent.kind !== "approve").map(({ step }) => step.id);
    const { step, guard } = builders[kind](id, { guards, inputs });
    step.depends_on = parents.map((parent) => parent.step.id);
    made.push({ kind, step, guards: guard ? [...guards, guard] : guards });
    return made.at(-1);
  };
  for (let left = random.between(6, 14); left > 0; left--) {
    add(
      random.pick(KINDS),
      made.slice(-3).filter(() => random.chance(0.6)),
    );
  }
  const status = random.pick(["success", "success", "success", "aborted", "failed"]);
  const last = add({ success: "plain", aborted: "approve", failed: "shut" }[status], [...made]);
  add("plain", [last]);
  const steps = made.map(({ step }) => step);
  return {
    workflow: {
      name: "soak",
      description: "A random workflow",
      resources: { max_time: 86_400, max_api_calls: 1e6 },
      steps,
    },
    status,
    rejected: status === "aborted" ? last.step.id : undefined,
  };
}
