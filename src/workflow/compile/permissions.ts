// What each job's token may do. Bookkeeping that a job may not do is left to `conclude`, in which no step acts.
import type { Diagnostic } from "../language/diagnostic.js";
import type { Loaded } from "../language/load.js";
import type { Permissions, Workflow } from "../language/model.js";
import { type Visit, walk } from "../language/tree.js";
import { type Job, type Layout, mergePermissions, parkingApprovals } from "../plan/jobs.js";
import { allowOf } from "../plan/powers.js";
import { hasRole } from "../step-types/index.js";
import { subscriptions } from "./events.js";

/** The journal, and telling whether the holder of a queue has ended. */
const INDISPENSABLE: Permissions = { actions: "read", contents: "write" };
const DISCUSSING: Permissions = { issues: "write", "pull-requests": "write" };
/** For starting the next run in a queue, and cancelling one that was replaced. */
const STEERING: Permissions = { actions: "write" };
const OF_PULL: Permissions = { "pull-requests": "write", statuses: "write" };

/** For the jobs that only keep books. Their run may be about anything: `/baton run workflow` starts any workflow. */
export const BOOKKEEPING = mergePermissions([INDISPENSABLE, DISCUSSING, OF_PULL, STEERING]);

/** For reporting on what the event is about. */
const OF_EVENT = new Map<string, Permissions>([
  ["issues", { issues: "write" }],
  ["merge_group", OF_PULL],
  ["pull_request", OF_PULL],
  ["pull_request_review", OF_PULL],
  ["pull_request_review_comment", OF_PULL],
  ["push", { statuses: "write" }],
  ["workflow_run", OF_PULL],
]);

const RANK = { none: 0, read: 1, write: 2 };

/** What a job's bookkeeping needs in a usual run. Runs that only a person or a schedule starts seldom meet in a queue. */
function usualBookkeeping(workflow: Workflow, { steps, gate }: Job): Permissions {
  const events = [...subscriptions(workflow).keys()];
  const hasCommand = workflow.triggers.some(({ type }) => type === "command");
  const asksPeople = [...walk(workflow.steps)].some(
    ({ step, path }) => steps.includes(path) && hasRole(step.action, "wait") && path !== gate?.step,
  );
  return mergePermissions([
    ...events.map((event) => OF_EVENT.get(event)),
    hasCommand ? OF_PULL : {},
    hasCommand || asksPeople ? DISCUSSING : {},
    hasCommand || events.length > 0 || workflow.concurrency === "cancel" ? STEERING : {},
  ]);
}

/** The steps of a job that are given its token, each with what it and its containers ask for. */
function tokenHolders(workflow: Workflow, { steps }: Job): (Visit & { asked: Permissions })[] {
  return [...walk(workflow.steps)]
    .filter(({ path }) => steps.includes(path))
    .map((visit) => {
      const all = [...visit.parents, visit.step].flatMap(({ placement }) =>
        Object.entries(placement.permissions ?? {}),
      );
      return { ...visit, asked: Object.fromEntries(all) };
    })
    .filter(({ asked }) => Object.entries(asked).some(([scope, level]) => scope !== "id-token" && level !== "none"));
}

export function jobPermissions(workflow: Workflow, layout: Layout, job: Job): Permissions {
  const usual = usualBookkeeping(workflow, job);
  // `conclude` comes after the gates, too late to say that one waits or to let the next run go.
  if (layout.jobs.some(({ gate, upstream }) => gate && upstream.includes(job.id)))
    return mergePermissions([INDISPENSABLE, usual, DISCUSSING, STEERING, job.permissions]);
  const limits = tokenHolders(workflow, job).flatMap(({ asked }) => Object.entries(asked));
  const kept = Object.entries(usual).filter(
    ([scope]) => !limits.some(([name, level]) => name === scope && level !== "write"),
  );
  // Every job reads the comment that approved, which takes a permission in a private repository.
  const reading = (parkingApprovals(workflow, layout.gates).length > 0 ? Object.keys(DISCUSSING) : [])
    .filter((scope) => !limits.some(([name, level]) => name === scope && level === "none"))
    .map((scope): Permissions => ({ [scope]: "read" }));
  return mergePermissions([INDISPENSABLE, ...reading, Object.fromEntries(kept), job.permissions]);
}

/** A token belongs to a job, so a step cannot hold less than its job does. */
export function permissionDiagnostics(workflow: Workflow, layout: Layout, locate: Loaded["locate"]): Diagnostic[] {
  return layout.jobs.flatMap((job) => {
    const held = Object.entries(jobPermissions(workflow, layout, job));
    return tokenHolders(workflow, job).flatMap(({ step, path, asked }): Diagnostic[] => {
      const at = locate(path, "permissions");
      if (workflow.triggers.some((trigger) => allowOf(trigger) === "anyone")) {
        const message = `"${step.id}" gets no token in a run that an outsider starts`;
        const fix = "Use a comment, label or issue step, which needs none.";
        return [{ ...at, severity: "warning", code: "no-token", message, fix }];
      }
      const errors = held
        .filter(([scope, level]) => scope !== "id-token" && RANK[asked[scope] ?? level] < RANK[level])
        .map(([scope, level]): Diagnostic => {
          const isForSteps = job.permissions[scope] === level;
          const user =
            isForSteps && INDISPENSABLE[scope] !== level ? "another step of its job" : "Baton's bookkeeping in its job";
          const message = `"${step.id}" asks for ${scope}: ${asked[scope]}, but ${user} needs ${level}, and a job has one token`;
          const apart = isForSteps ? `Give "${step.id}" a job of its own with "job:", or write` : "Write";
          const fix = `${apart} "${scope}: ${level}". For a narrower token, name one in secrets and remove permissions.`;
          return { ...at, severity: "error", code: "token-too-wide", message, fix };
        });
      if (errors.length > 0 || asked.contents) return errors;
      const more = held.filter(([scope, level]) => level === "write" && scope !== "id-token" && !asked[scope]);
      const message = `the token of "${step.id}" is its job's, which can also write ${more.map(([scope]) => scope).join(", ")}`;
      const fix = 'Add "contents: write" to accept that, or use a comment or open_pr step, which holds no token.';
      return [{ ...at, severity: "warning", code: "wider-token", message, fix }];
    });
  });
}
