// execute, next, parallel, delegate and report: a host agent does the steps.

import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { UsageError, UserError } from "../../base/errors.js";
import { writeJson } from "../../base/json.js";
import { oneLine } from "../../base/text/plain.js";
import { style } from "../../base/text/style.js";
import { type Instruction, instructionText, previewInstruction } from "../../report/tasks.js";
import { listRuns, openRun } from "../../runtime/api.js";
import { newRunId } from "../../runtime/create.js";
import { report as record } from "../../runtime/executor/hosted.js";
import { preview } from "../../runtime/executor/preview.js";
import type { Run } from "../../runtime/journal/run.js";
import { bindInputs } from "../../workflow/language/inputs.js";
import { layersOf } from "../../workflow/plan/layers.js";
import { readText } from "../../workflow/project/files.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { findWorkflow, requireWorkflow } from "../../workflow/project/workflows.js";
import { carryOn } from "../carry-on.js";
import type { CommonOptions, Handler } from "../define.js";
import { type BudgetFlags, inputsFrom, numberFlag } from "../flags.js";
import { hostReply, readyInstructions, toldSoFar } from "../host-reply.js";
import { launch } from "../launch.js";
import { localEnvironment } from "../session.js";

interface HostOptions extends BudgetFlags {
  input?: string[];
  modelStepsOnly?: boolean;
}

/** A run's id means that run. A workflow means its latest unfinished host run with these inputs, else a new one. */
async function takeUp(
  [name = "", document]: string[],
  options: HostOptions & CommonOptions,
  { afresh = false } = {},
): Promise<Run> {
  const project = await openProject();
  const environment = await localEnvironment(project);
  const goOn = async (run: Run) => {
    if (options.modelStepsOnly && !hostDriven(run).state.start.modelStepsOnly)
      throw new UserError(
        `run ${run.id} began without --model-steps-only, and hands out its commands too`,
        `Leave the flag out, or start again: baton execute ${run.state.workflow.name} --model-steps-only`,
      );
    await carryOn(hostDriven(run), options);
    return run;
  };
  const unknown = whyNoWorkflow(project, name);
  if (unknown)
    return goOn(
      await openRun(environment, name).catch((error: unknown) =>
        Promise.reject(/\d|^last$/.test(name) ? error : unknown),
      ),
    );
  const loaded = requireWorkflow(project, name);
  const inputs = inputsFrom(document, options.input, loaded.workflow);
  const open = afresh ? [] : await listRuns(environment.repo, loaded.workflow.name);
  for (const { run: id } of open.filter(
    ({ driver, status }) => driver === "host" && ["running", "paused", "escalated"].includes(status),
  )) {
    const run = await openRun(environment, id);
    const isSame =
      Object.keys(inputs).length === 0 ||
      isDeepStrictEqual(
        run.state.start.inputs,
        run.secrets.conceal(bindInputs(loaded.workflow, inputs, project.settings.inputs)),
      );
    if (isSame) return goOn(run);
  }
  const id = newRunId();
  await launch(project, loaded, inputs, options, { id, driver: "host", modelStepsOnly: options.modelStepsOnly });
  return openRun(environment, id);
}

function whyNoWorkflow(project: Project, name: string): unknown {
  try {
    return void findWorkflow(project, name);
  } catch (error) {
    return error;
  }
}

function hostDriven(run: Run): Run {
  if (run.state.start.driver === "host") return run;
  throw new UserError(`Baton itself does the steps of run ${run.id}`, `Go on with: baton resume ${run.id}`);
}

export const next: Handler<HostOptions> = async (args, options) => hostReply(await takeUp(args, options));

export const execute: Handler<HostOptions> = async (args, options) => {
  const run = await takeUp(args, options, { afresh: true });
  const { start, workflow, root } = run.state;
  if (start.modelStepsOnly) return hostReply(run);
  const previews = preview({ ...start, inputs: root.scope.inputs }, workflow, run.world);
  const instructions = previews.map((previewed) =>
    run.secrets.redactJson(previewInstruction(previewed, run.pinned.pin.team)),
  );
  const outline = instructions.map((instruction) => instructionText({ ...instruction, brief: undefined }));
  const reply = hostReply(run);
  return {
    ...reply,
    json: { ...reply.json, instructions },
    text: [style.bold("The whole workflow. Do a step only when it is handed to you."), ...outline, reply.text].join(
      "\n\n",
    ),
  };
};

export const parallel: Handler<HostOptions> = async (args, options) => {
  const run = await takeUp(args, options);
  const { workflow, root, end } = run.state;
  const left = workflow.steps.filter(({ id }) => !end && !root.instances.get(id)?.end);
  const ids = new Set(left.map(({ id }) => id));
  const layers = layersOf(left.map((step) => ({ ...step, after: step.after.filter((id) => ids.has(id)) })));
  const batches = layers.map((layer) => layer.map(({ id }) => id));
  const reply = hostReply(run);
  const lines = batches.map((batch, index) => `  ${index + 1}. ${oneLine(batch.join(", "))}`);
  return {
    ...reply,
    json: { ...reply.json, batches },
    text: [reply.text, ...(lines.length > 0 ? [[style.bold("Batches left"), ...lines].join("\n")] : [])].join("\n\n"),
  };
};

export const delegate: Handler<HostOptions> = async (args, options) => {
  const run = await takeUp(args, options);
  const tasks = readyInstructions(run).map((instruction) => delegated(instruction, run.workspace));
  const reply = hostReply(run);
  return {
    ...reply,
    json: { ...reply.json, tasks },
    text: tasks.length > 0 ? writeJson({ run: run.id, tasks }, 2) : reply.text,
  };
};

function delegated(
  { step, id, name, command, prompt, brief, skill, toolsets, env, files }: Instruction,
  workspace: string,
) {
  const context = [
    `Work in ${workspace}.`,
    skill && `Load the skill "${skill}" first, if you have it.`,
    env && `Set these variables: ${JSON.stringify(env)}`,
    brief ??
      "Run it with `bash -eo pipefail`. Answer with exactly what it prints, and say so if it exits with an error.",
    files && `These must exist afterwards: ${files.join(", ")}`,
  ];
  const goal = command === undefined ? (prompt ?? name ?? id) : `Run this command:\n${command}`;
  return { step, goal, context: context.filter(Boolean).join("\n\n"), toolsets: toolsets ?? ["terminal"] };
}

interface ReportOptions {
  output?: string;
  outputFile?: string;
  fail?: string | true;
  tokens?: string;
  apiCalls?: string;
  cost?: string;
}

export const report: Handler<ReportOptions> = async ([selector = "", step = "", given], options) => {
  const { outputFile, fail } = options;
  if ([given, options.output, outputFile].filter((source) => source !== undefined).length > 1)
    throw new UsageError("give the output in one way only");
  const usage = {
    tokens: numberFlag("--tokens", options.tokens),
    apiCalls: numberFlag("--api-calls", options.apiCalls),
    cost: numberFlag("--cost", options.cost, { whole: false }),
  };
  const fromFile = outputFile === "-" ? readFileSync(0, "utf8") : outputFile && readText(outputFile);
  const output = given ?? options.output ?? fromFile?.replace(/\n$/, "") ?? "";
  const run = hostDriven(await openRun(await localEnvironment(await openProject()), selector));
  const told = toldSoFar(run);
  await record(run, step, { output, failure: fail === true ? "the host reported a failure" : fail, usage });
  return carryOn(run, options, { told });
};
