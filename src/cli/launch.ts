// Starts a run from the command line. Everything that can refuse it does so before its ref is made.
import { preflight } from "../agents/preflight.js";
import { gatherTeam, type Team } from "../agents/team.js";
import type { Origin, Start } from "../engine/events.js";
import { parseDataFile } from "../language/data-file.js";
import { bindInputs } from "../language/inputs.js";
import type { Json, Workflow } from "../language/model.js";
import { readText } from "../project/files.js";
import type { Project } from "../project/project.js";
import { createRun, type NewRun, newRunId } from "../run/create.js";
import { lockCheckout } from "../run/hold.js";
import { isStubText, readStubs } from "../run/stubs.js";
import { canAsk, confirm } from "./ask.js";
import { carryOn, type DriveOptions, queueing } from "./carry-on.js";
import type { Reply } from "./define.js";
import { type BudgetFlags, budgetFrom, numberFlag } from "./flags.js";
import { DECLINED, tell, warn } from "./notes.js";
import { localPerson, openHome, runReply } from "./session.js";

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
  const [home, by] = await Promise.all([openHome(project), localPerson(project.root)]);
  bindInputs(workflow, inputs, project.settings.inputs);
  const team = gatherTeam(project, workflow);
  const stubs = options.stubs === undefined ? undefined : stubsFrom(options.stubs, workflow);
  const byHost = cause.driver === "host";
  if (!stubs && !byHost)
    preflight(workflow, team, project.settings, home.env, {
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
  const unlock = worktree ? undefined : await lockCheckout(home.repo, workflow.name, id, queueing(options));
  try {
    const origin = { by, trigger: "manual", ...cause.origin };
    const { run, created } = await createRun(home, {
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
    import("../plan/plan.js"),
    import("../report/plan-text.js"),
    import("../run/history.js"),
  ]);
  const plan = planWorkflow(workflow, project.settings, await readHistory(project.root, workflow.name), team);
  tell(planText(plan));
  return confirm(
    isRehearsal ? `Rehearse ${workflow.name}? Commands with no stub do run.` : `Run ${workflow.name}?`,
    {},
    true,
  );
}
