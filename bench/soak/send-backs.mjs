// Redoing, revising and forking a trial's run. What each may run again is worked out from the workflow alone.

/** The top-level step that a key of the trace or of the journal belongs to. */
export const topOf = (key) => key.split("#")[0];

const holdsAgent = ({ type, steps = [] }) => type === "agent" || steps.some(holdsAgent);

/** Steps come after their dependencies in the list. */
function withDependents(steps, ids) {
  const found = new Set(ids);
  for (const { id, depends_on } of steps) if (depends_on.some((parent) => found.has(parent))) found.add(id);
  return [...found];
}

function withDependencies(steps, id) {
  const found = new Set([id]);
  for (const step of steps.toReversed())
    if (found.has(step.id)) for (const parent of step.depends_on) found.add(parent);
  return steps.filter((step) => found.has(step.id));
}

/**
 * A command, the top-level steps that it may run again, and the guards that must then be passed anew: a key, a
 * top-level step, or `approvals` for all of those. Nothing if no step has finished.
 */
export function randomSendBack(random, { steps }, { run, events, open, mayFork }) {
  if (open?.choices.includes("revise") && random.chance(0.7)) {
    const agents = withDependencies(steps, topOf(open.key)).filter(holdsAgent);
    const reopens = withDependents(
      steps,
      agents.map(({ id }) => id),
    );
    return { command: ["revise", run, open.key, "-m", "Again"], reopens, voids: [traceKeyOf(events, open.key)] };
  }
  const done = events.filter(({ type, key }) => type === "finished" && !key.includes("#"));
  if (done.length === 0) return undefined;
  const { key } = random.pick(done);
  const reopens = withDependents(steps, [key]);
  return mayFork && random.chance(0.6)
    ? { command: ["redo", run, key, "--fork"], reopens, voids: [...reopens, "approvals"] }
    : { command: ["redo", run, key], reopens, voids: reopens };
}

/** The trace names a round by its iteration. The journal counts on when a loop starts over. */
export function traceKeyOf(events, key) {
  return key.replace(/#(\d+)/, (_, number) => {
    const round = events.find(
      (event) => event.type === "opened" && `${event.key}#${event.number}` === `${topOf(key)}#${number}`,
    );
    return `#${round.iteration}`;
  });
}

/** The first approval that is asked, and that no decision, reopening or fork has closed. */
export function openApproval(events) {
  const closes = ({ key }, { type, again = [], key: askedAgain }) =>
    type === "forked" || again.includes(key) || again.includes(topOf(key)) || (type === "asked" && askedAgain === key);
  // Two clones may both ask, and the merge may put the second question after the answer.
  const decided = new Set(events.map(({ wait }) => wait));
  return events.find(
    (event, at) =>
      event.kind === "approve" && !decided.has(event.id) && !events.slice(at + 1).some((later) => closes(event, later)),
  );
}
