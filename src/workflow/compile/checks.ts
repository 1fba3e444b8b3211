// What only matters on GitHub. A workflow with one of these errors still runs on a laptop.
import type { Diagnostic } from "../language/diagnostic.js";
import type { Loaded } from "../language/load.js";
import type { Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { quoted } from "../language/source.js";
import { didYouMean } from "../language/suggest.js";
import { walk } from "../language/tree.js";
import { type Layout, placeJobs } from "../plan/jobs.js";
import { GITHUB_EVENTS } from "../triggers/github-events.js";
import { cronPattern, pathFilters, subscriptions } from "./events.js";
import { permissionDiagnostics } from "./permissions.js";

type Locate = Loaded["locate"];
type Finding = Pick<Diagnostic, "severity" | "code" | "message" | "fix">;

/** `git push` or `gh` where a command starts, and not in a comment or in the middle of a sentence. */
const NEEDS_TOKEN =
  /(?:^|[;&|({`!]|\b(?:then|do|if|else|while|until|xargs|env)\s)[ \t]*(?:\w+=\S* +)?(gh(?= +[a-z])|git(?: +-[cC] +\S+)* +push\b)/;
const TOKEN_VARIABLES = ["GH_TOKEN", "GITHUB_TOKEN"];

export function compileDiagnostics(workflow: Workflow, locate: Locate, settings: Settings): Diagnostic[] {
  const ofTriggers = [...unknownTypes(workflow), ...differentPaths(workflow), ...frequentSchedules(workflow)];
  const layout = placeJobs(workflow, settings);
  return [
    ...ofTriggers.map((finding) => ({ ...locate("", "trigger"), ...finding })),
    ...ofSteps(workflow, locate),
    ...sharedEnvironments(workflow, locate),
    ...secretsOutsideGates(workflow, layout, locate),
    ...permissionDiagnostics(workflow, layout, locate),
  ];
}

/** A comment starts one workflow, so no two may have the same slash command. */
export function commandClashes(all: Loaded[]): Diagnostic[] {
  const owners = new Map<string, string>();
  return all.flatMap((loaded) => {
    const commands = loaded.workflow?.triggers.flatMap((one) => (one.type === "command" ? one.commands : [])) ?? [];
    return commands.flatMap((command): Diagnostic[] => {
      const owner = owners.get(command.toLowerCase()) ?? loaded.entry;
      owners.set(command.toLowerCase(), owner);
      if (owner === loaded.entry) return [];
      const clash = {
        code: "duplicate-command",
        message: `${owner} also answers ${command}`,
        fix: "Change one of them.",
      };
      return [{ ...loaded.locate("", "trigger"), severity: "error", ...clash }];
    });
  });
}

function unknownTypes(workflow: Workflow): Finding[] {
  return [...subscriptions(workflow)].flatMap(([event, triggers]) => {
    const known = GITHUB_EVENTS.get(event);
    const unknown = known?.length ? triggers.flatMap(({ types }) => types).filter((type) => !known.includes(type)) : [];
    return unknown.map((type) => ({
      severity: "error",
      code: "unknown-activity",
      message: `GitHub's ${event} event has no type ${quoted(type)}`,
      fix: didYouMean(type, known ?? []),
    }));
  });
}

function differentPaths(workflow: Workflow): Finding[] {
  return [...subscriptions(workflow)]
    .filter(([event, triggers]) => (event === "push" || event === "pull_request") && pathFilters(triggers).length > 1)
    .map(([event]) => ({
      severity: "error",
      code: "different-paths",
      message: `two triggers listen to ${event} with different paths, and GitHub takes one list for each event`,
      fix: "Give them the same paths, or move one to a workflow of its own.",
    }));
}

function frequentSchedules({ triggers }: Workflow): Finding[] {
  return triggers
    .flatMap((trigger) => (trigger.type === "cron" && isTooFrequent(trigger.schedule) ? [trigger.schedule] : []))
    .map((schedule) => ({
      severity: "error",
      code: "schedule-too-frequent",
      message: `"${schedule}" fires less than five minutes apart, and GitHub does not allow that`,
      fix: 'Use "*/5 * * * *" at most.',
    }));
}

function isTooFrequent(schedule: string): boolean {
  const { minute } = cronPattern(schedule);
  const minutes = minute.flatMap((isSet, index) => (isSet ? [index] : []));
  return minutes.some((at, index) => (minutes[index + 1] ?? Infinity) - at < 5);
}

/** GitHub records a review for an environment, not for a job. */
function sharedEnvironments(workflow: Workflow, locate: Locate): Diagnostic[] {
  const owners = new Map<string, string>();
  return [...walk(workflow.steps)].flatMap(({ step: { id, action }, path }): Diagnostic[] => {
    if (action.type !== "approve" || !action.environment) return [];
    const owner = owners.get(action.environment.toLowerCase());
    owners.set(action.environment.toLowerCase(), id);
    if (owner === undefined) return [];
    const message = `"${id}" and "${owner}" have one environment, so a review of one cannot be told from the other's`;
    const fix = "Give each gate an environment of its own.";
    return [{ ...locate(path, "environment"), severity: "warning", code: "shared-environment", message, fix }];
  });
}

/** A secret that a named environment's job uses is likely kept there, and a later job would find it empty. */
function secretsOutsideGates(workflow: Workflow, { jobs, jobOf }: Layout, locate: Locate): Diagnostic[] {
  const visits = [...walk(workflow.steps)];
  const byId = new Map(jobs.map((job) => [job.id, job]));
  const named = new Set(
    visits.flatMap(({ step: { action } }) => ("environment" in action && action.environment) || []),
  );
  return visits.flatMap(({ step, path }): Diagnostic[] => {
    const job = byId.get(jobOf.get(path) ?? "");
    if (!job || job.environment !== undefined) return [];
    return job.behind.flatMap((gate) => {
      const secret = step.secrets.find((name) => byId.get(gate.job)?.secrets.includes(name));
      if (!secret || !named.has(gate.environment)) return [];
      const message = `"${step.id}" runs outside the job of ${quoted(gate.environment)}, so it gets ${secret} only if the repository has it`;
      const fix = `Add "${gate.step}" to its depends_on, and give it no job or runner of its own.`;
      return { ...locate(path, "secrets"), severity: "warning", code: "secret-outside-gate", message, fix };
    });
  });
}

function ofSteps(workflow: Workflow, locate: Locate): Diagnostic[] {
  return [...walk(workflow.steps)].flatMap(({ step, parents, path }): Diagnostic[] => {
    const { action } = step;
    if ((action.type === "approve" ? action : step.placement).environment?.includes("${{")) {
      const message = `the environment of "${step.id}" is an expression, so its rules cannot be checked`;
      const fix = "Name the environment.";
      return [{ ...locate(path, "environment"), severity: "error", code: "environment-expression", message, fix }];
    }
    const hasToken = [...parents, step].some(
      ({ placement, secrets, env }) =>
        placement.permissions || [...secrets, ...Object.keys(env)].some((name) => TOKEN_VARIABLES.includes(name)),
    );
    const used = [action, ...step.fallbacks]
      .flatMap((one) => ("command" in one ? one.command.source.split("\n") : []))
      .map((line) => NEEDS_TOKEN.exec(line.replace(/(^|\s)#.*/, ""))?.[1])
      .find(Boolean);
    if (hasToken || !used) return [];
    const [program, example] =
      used === "gh" ? ["gh", "contents: write, pull-requests: write"] : ["git push", "contents: write"];
    const message = `"${step.id}" runs ${program}, but on GitHub a step with no permissions gets no token`;
    const fix = `Add what it needs, such as "permissions: {${example}}", or use an open_pr or comment step.`;
    return [{ ...locate(path, "command"), severity: "warning", code: "no-token", message, fix }];
  });
}
