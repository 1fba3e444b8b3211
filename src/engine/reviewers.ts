// Which model steps make the work, and which judge it.
import type { Step, Workflow } from "../workflow/language/model.js";
import { isModelAction, walk } from "../workflow/language/tree.js";
import { whereItRan } from "./every-round.js";
import { locate, roundOf } from "./outputs.js";
import { effectiveAction, memo } from "./shape.js";
import { childInstances, type Instance, lastAttempt } from "./state.js";
import { everythingBefore, siblingsBefore } from "./upstream.js";

const mergedIn = memo(
  ({ steps }: Workflow) =>
    new Set(
      [...walk(steps)].flatMap(({ step: { action } }) => (action.type === "merge_reviews" ? action.reviewers : [])),
    ),
);

/** Whether it is a model step, or holds one. */
export const holdsModel = memo((outer: Step) => [...walk([outer])].some(({ step }) => isModelAction(step.action)));

/** The step's own token, and that of each container for which it has the last word. */
export function verdictsOf(instance: Instance): string[] {
  const tokens = [instance.step.passIfOutputContains];
  for (let inner = instance; inner.body.owner; inner = inner.body.owner.instance) {
    const { instance: outer, attempt } = inner.body.owner;
    const effective = effectiveAction(outer.step, attempt.via);
    if (effective.type !== "parallel" && [...inner.body.instances.values()].at(-1) !== inner) break;
    tokens.push(effective.type === "loop" ? effective.until : undefined, outer.step.passIfOutputContains);
  }
  return [...new Set(tokens.filter((token) => token !== undefined))];
}

/** It answers in the review format, a merge reads it, or it gives a verdict after another model step. */
export function isReviewer(instance: Instance): boolean {
  const { step, body } = instance;
  if (step.output.schema === "review" || mergedIn(body.scope.workflow).has(step.id)) return true;
  if (verdictsOf(instance).length === 0) return false;
  // A loop's only model step says itself when it is done.
  const around = roundOf(body)?.key;
  return [...everythingBefore([instance])].some(
    (earlier) => isModelAction(earlier.step.action) && (!around || earlier.key.startsWith(`${around}/`)),
  );
}

function hasAnswered(instance: Instance): boolean {
  return isModelAction(instance.step.action) && lastAttempt(instance)?.executor !== undefined;
}

/** The last model steps among these, inside them and before them. */
function lastAuthors(from: Instance[], takes: (instance: Instance) => boolean): Instance[] {
  const reached = new Set(from);
  const found: Instance[] = [];
  for (const instance of reached) {
    const inside = hasAnswered(instance) && takes(instance) ? [instance] : authorsInside(instance, takes);
    for (const author of inside) found.push(author);
    if (inside.length === 0) for (const next of siblingsBefore(instance)) reached.add(next);
  }
  if (found.length < 2) return found;
  const builtOn = everythingBefore(found);
  return found.filter((author) => !builtOn.has(author));
}

/** A loop's last round may have left its authors nothing to do, so the rounds before it count too. */
export function authorsInside(container: Instance, takes = isAuthor): Instance[] {
  const rounds = lastAttempt(container)?.bodies.filter(({ iteration }) => iteration !== undefined) ?? [];
  for (const { instances } of rounds.toReversed()) {
    const authors = lastAuthors([...instances.values()], takes);
    if (authors.length > 0) return authors;
  }
  return rounds.length > 0 ? [] : lastAuthors(childInstances(container), takes);
}

const isAuthor = (instance: Instance) => !isReviewer(instance);

/** The steps that `revise` sends an approval's work back to: those in its key, else the nearest authors upstream. */
export function revisedBy(approval: Instance): Instance[] {
  const { action } = approval.step;
  if (action.type === "approve" && action.revise) {
    const named = action.revise.flatMap((id) => {
      const { found, exact } = locate(approval.body, id);
      return exact ? found.map(whereItRan) : [];
    });
    return named.flatMap((instance) => {
      if (hasAnswered(instance)) return [instance];
      const authors = authorsInside(instance);
      return authors.length > 0 ? authors : authorsInside(instance, () => true);
    });
  }
  for (let at: Instance | undefined = approval; at; at = at.body.owner?.instance) {
    const authors = lastAuthors(siblingsBefore(at), isAuthor);
    if (authors.length > 0) return authors;
  }
  return [];
}
