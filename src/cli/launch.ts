// Starts a run from the command line. Everything that can refuse it does so before its ref is made.

import { UsageError } from "../base/errors.js";
import type { Origin, Start } from "../engine/events.js";
import { checkStart, type Started, startRun } from "../runtime/api.js";
import type { NewRun } from "../runtime/create.js";
import { isStubText, readStubs } from "../runtime/executor/stubs.js";
import { parseDataFile } from "../workflow/language/data-file.js";
import type { Json, Workflow } from "../workflow/language/model.js";
import { budgetOf } from "../workflow/plan/budget.js";
import { knownInputs } from "../workflow/plan/foresight.js";
import { readText } from "../workflow/project/files.js";
import type { Project } from "../workflow/project/project.js";
import { canAsk, confirm } from "./ask.js";
import { askAndGoOn, type DriveOptions, driveToStop, outlastQuotas, queueing } from "./carry-on.js";
import type { Reply } from "./define.js";
import { type BudgetFlags, budgetFrom, numberFlag } from "./flags.js";
import { askingAboutSandbox } from "./no-sandbox.js";
import { DECLINED, tell, warn } from "./notes.js";
import { localEnvironment, localPerson, runReply } from "./session.js";

export interface LaunchOptions extends DriveOptions, BudgetFlags {
  stubs?: string;
  model?: string;
  backend?: string;
  workspace?: string;
  worktree?: boolean;
  allowMissingSkills?: boolean;
}

export interface Cause extends Pick<NewRun, "id" | "driver" | "modelStepsOnly"> {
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
  const { model, backend } = options;
  if (model === "" || backend === "") throw new UsageError("--model and --backend each take a name");
  const budget = budgetFrom(options);
  numberFlag("--jobs", options.jobs, { least: 1 });
  const [environment, by] = await Promise.all([localEnvironment(project), localPerson(project.root)]);
  const stubs = options.stubs === undefined ? undefined : stubsFrom(options.stubs, workflow);
  const request = {
    ...cause,
    loaded,
    inputs,
    origin: { by, trigger: "manual", ...cause.origin },
    budget,
    atTerminal: cause.driver !== "host" && !options.yes && !options.json && canAsk(),
    stubs,
    chosen: (model ?? backend) === undefined ? undefined : { model, backend },
    workspace: workspaceFrom(options),
    allowMissingSkills: options.allowMissingSkills,
  };
  const spec = await askingAboutSandbox(options, () => checkStart(project, environment, request));
  if (cause.driver !== "host" && !options.yes && canAsk() && !(await agreesTo(project, spec))) return DECLINED;

  const proceed = async ({ run, created }: Started) => {
    if (!created) return { run, created, stop: { reply: runReply(run, options) } };
    tell(`${stubs ? "Rehearsing" : "Running"} ${workflow.name} as ${run.id}`);
    return { run, created, stop: await driveToStop(run, options, { hasCheckout: true }) };
  };
  const { run, created, stop } = await startRun(environment, spec, proceed, { onQueued: queueing(options) });
  const reply = await askAndGoOn(run, options, stop);
  return { ...(created ? await outlastQuotas(run, options, reply) : reply), created };
}

function workspaceFrom({ workspace, worktree }: LaunchOptions): NewRun["workspace"] {
  if (workspace !== undefined && workspace !== "checkout" && workspace !== "worktree")
    throw new UsageError(`--workspace takes checkout or worktree, not "${workspace}"`);
  if (worktree && workspace === "checkout") throw new UsageError("--worktree and --workspace checkout disagree");
  return worktree ? "worktree" : workspace;
}

function stubsFrom(path: string, workflow: Workflow): Start["stubs"] {
  const { stubs, ignored } = readStubs(parseDataFile(path, readText(path), isStubText), workflow, path);
  for (const id of ignored) warn(`the stub for ${id} is not used: only a person passes an approve`);
  return stubs;
}

async function agreesTo(project: Project, { loaded, team, budget, stubs, inputs: given }: NewRun): Promise<boolean> {
  const { workflow } = loaded;
  const { settings, root } = project;
  const [{ planWorkflow }, { planText }, { readHistory }] = await Promise.all([
    import("../workflow/plan/plan.js"),
    import("../report/plan-text.js"),
    import("../runtime/journal/history.js"),
  ]);
  const history = await readHistory(root, workflow.name);
  const inputs = knownInputs(workflow, given, settings.inputs);
  const resources = { ...budgetOf(workflow, { settings, history, team, inputs }), ...budget };
  tell(planText(planWorkflow({ ...workflow, resources }, settings, history, team, inputs), { listsInputs: false }));
  return confirm(
    stubs ? `Rehearse ${workflow.name}? Commands with no stub do run.` : `Run ${workflow.name}?`,
    {},
    true,
  );
}
