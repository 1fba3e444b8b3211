// Starts a run from the command line. Everything that can refuse it does so before its ref is made.

import type { Origin, Start } from "../engine/events.js";
import { preflight } from "../runtime/backends/preflight.js";
import { createRun, type NewRun, newRunId } from "../runtime/create.js";
import { isStubText, readStubs } from "../runtime/executor/stubs.js";
import { lockCheckout } from "../runtime/journal/run-lock.js";
import { parseDataFile } from "../workflow/language/data-file.js";
import { bindInputs } from "../workflow/language/inputs.js";
import type { Json, Workflow } from "../workflow/language/model.js";
import { readText } from "../workflow/project/files.js";
import type { Project } from "../workflow/project/project.js";
import { gatherTeam, type Team } from "../workflow/team/team.js";
import { canAsk, confirm } from "./ask.js";
import { carryOn, type DriveOptions, queueing } from "./carry-on.js";
import type { Reply } from "./define.js";
import { type BudgetFlags, budgetFrom, numberFlag } from "./flags.js";
import { DECLINED, tell, warn } from "./notes.js";
import { localPerson, openEnvironment, runReply } from "./session.js";

export interface LaunchOptions extends DriveOptions, BudgetFlags {
  stubs?: string;
  worktree?: boolean;
  allowMissingSkills?: boolean;
}

export interface Cause extends Pick<NewRun, "id" | "driver"> {
  origin?: Partial<Origin>;
}

/** With an `id` that is taken, it starts nothing and replies with that run. */
export async function launch(
  project: Project,
  loaded: NewRun["loaded"],
  inputs: Record<string, Json>,
  options: LaunchOptions,
  cause: Cause = {},
): Promise<Reply & { created?: boolean }> {
  const { workflow } = loaded;
  const budget = budgetFrom(options);
  numberFlag("--jobs", options.jobs, { least: 1 });
  const [environment, by] = await Promise.all([openEnvironment(project), localPerson(project.root)]);
  bindInputs(workflow, inputs, project.settings.inputs);
  const team = gatherTeam(project, workflow);
  const stubs = options.stubs === undefined ? undefined : stubsFrom(options.stubs, workflow);
  const byHost = cause.driver === "host";
  if (!stubs && !byHost)
    preflight(workflow, team, project.settings, environment.env, {
      allowMissingSkills: options.allowMissingSkills === true,
      stubbed: new Set(),
    });
  if (
    !byHost &&
    !options.yes &&
    canAsk() &&
    !(await agreesTo(
      project,
      { ...workflow, resources: { ...workflow.resources, ...budget } },
      team,
      stubs !== undefined,
    ))
  ) {
    return DECLINED;
  }

  const id = cause.id ?? newRunId();
  const worktree = options.worktree || workflow.workspace === "worktree";
  const unlock = worktree ? undefined : await lockCheckout(environment.repo, workflow.name, id, queueing(options));
  try {
    const origin = { by, trigger: "manual", ...cause.origin };
    const { run, created } = await createRun(environment, {
      loaded,
      team,
      inputs,
      origin,
      id,
      budget,
      stubs,
      worktree,
      driver: cause.driver,
    });
    if (!created) return { ...runReply(run, options), created };
    tell(`${stubs ? "Rehearsing" : "Running"} ${workflow.name} as ${run.id}`);
    return { ...(await carryOn(run, options, { hasCheckout: true })), created };
  } finally {
    unlock?.();
  }
}

function stubsFrom(path: string, workflow: Workflow): Start["stubs"] {
  const { stubs, ignored } = readStubs(parseDataFile(path, readText(path), isStubText), workflow, path);
  for (const id of ignored) warn(`the stub for ${id} is not used: only a person passes an approve`);
  return stubs;
}

async function agreesTo(project: Project, workflow: Workflow, team: Team, isRehearsal: boolean): Promise<boolean> {
  const [{ planWorkflow }, { planText }, { readHistory }] = await Promise.all([
    import("../workflow/plan/plan.js"),
    import("../report/plan-text.js"),
    import("../runtime/journal/history.js"),
  ]);
  const plan = planWorkflow(workflow, project.settings, await readHistory(project.root, workflow.name), team);
  tell(planText(plan));
  return confirm(
    isRehearsal ? `Rehearse ${workflow.name}? Commands with no stub do run.` : `Run ${workflow.name}?`,
    {},
    true,
  );
}
