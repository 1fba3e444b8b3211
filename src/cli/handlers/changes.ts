// changes and apply.

import { CUT } from "../../base/text/cut.js";
import { revealed } from "../../base/text/plain.js";
import { isCalled, requireStep } from "../../engine/names.js";
import { type Instance, outward } from "../../engine/state.js";
import { openRun } from "../../runtime/api.js";
import { readLocalWorkspace } from "../../runtime/journal/local-workspace.js";
import type { Run } from "../../runtime/journal/run.js";
import { applyRun, changesOfRun, changesOfSteps } from "../../runtime/workspace/changes.js";
import { fileList } from "../../runtime/workspace/diff.js";
import { named } from "../../runtime/workspace/files.js";
import { latestSnapshots } from "../../runtime/workspace/snapshots.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler, Reply } from "../define.js";
import { localEnvironment } from "../session.js";

export const changes: Handler<{ step?: string }> = async ([selector = "last"], { step }) => {
  const run = await openRun(await localEnvironment(await openProject()), selector);
  return changesReply(run, step);
};

export async function changesReply(run: Run, step?: string): Promise<Reply> {
  const { files, patch, cut } = await (step === undefined
    ? changesOfRun(run)
    : changesOfSteps(run, stepsNamed(run, step)));
  const stayed = step === undefined ? leftBehindBy(run) : [];
  const parts = [
    files.length === 0 ? `${step ?? "The run"} has changed no file.` : fileList(files),
    // It is there to be vetted, so characters that would hide in it are spelled out.
    revealed(patch.replaceAll("\r\n", "\n").replace(/\n$/, "")),
    cut && CUT,
    stayed.length > 0 && `Also touched, and no part of its work: ${named(stayed)}`,
  ];
  return { json: { files, patch, cut, left_behind: stayed }, text: parts.filter(Boolean).join("\n\n") };
}

/** Less the declared files that were copied to this checkout. */
function leftBehindBy(run: Run): string[] {
  const copied = new Set(readLocalWorkspace(run.journal.folder)?.delivery?.copied);
  return [...new Set(latestSnapshots(run).flatMap(({ leftBehind }) => leftBehind))].filter((path) => !copied.has(path));
}

/** With all that is inside them. */
function stepsNamed({ state }: Run, name: string): Instance[] {
  requireStep(state, name);
  const isNamed = (instance: Instance) => isCalled(instance, name);
  return [...state.instances.values()].filter(
    (instance) =>
      isNamed(instance) || [...outward(instance.body)].some(({ owner }) => owner && isNamed(owner.instance)),
  );
}

export const apply: Handler<object> = async ([selector = ""]) => {
  const run = await openRun(await localEnvironment(await openProject()), selector);
  const files = await applyRun(run);
  const stayed = leftBehindBy(run);
  const nothing = stayed.length > 0 ? "Nothing was applied." : "The checkout lacks nothing of the run's work.";
  const text = files.length === 0 ? nothing : `${fileList(files)}\n\nNothing is committed.`;
  const note =
    stayed.length > 0 ? `\nThese stayed where the run made them, and were not applied: ${named(stayed)}` : "";
  const isDoubtful = files.length > 0 && run.state.end?.status !== "success";
  const doubt = isDoubtful ? "\nThe run has not succeeded, so this work may be partial or unchecked." : "";
  return { json: { run: run.id, files, left_behind: stayed }, text: text + note + doubt };
};
