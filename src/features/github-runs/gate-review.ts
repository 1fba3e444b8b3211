// What a gate's reviewer is shown, and the digest that holds the gate's job to it.

import { createHash } from "node:crypto";
import { writeJson } from "../../base/json.js";
import { clip, code, details, fence, prose, sections } from "../../base/text/markdown.js";
import { actionsRunUrl } from "../../clients/github/actions.js";
import { outputOf, resultOf, stepStatus } from "../../engine/outputs.js";
import type { Instance } from "../../engine/state.js";
import type { Run } from "../../runtime/journal/run.js";
import { CARRIED, carriedFiles } from "../../runtime/workspace/carried.js";
import { workDiff } from "../../runtime/workspace/diff.js";
import { combinedWork, latestSnapshots } from "../../runtime/workspace/snapshots.js";
import { asText } from "../../workflow/language/values.js";
import type { Gate, Job } from "../../workflow/plan/jobs.js";
import { unmaskable } from "./job-outputs.js";
import { instanceOf, type JobView } from "./job-view.js";
import type { ProjectContext } from "./project-context.js";
import { isInHistory } from "./trust.js";

/** In characters, for all the gates of one summary together. Chinese takes three bytes for each. */
const ROOM = { prompt: 20_000, results: 80_000, diff: 150_000 };
const MOST_RESULTS = 100;

function promptOf(run: Run, gate: Gate): string {
  const key = instanceOf(run, gate)?.key;
  return run.state.waits.findLast((wait) => wait.key === key)?.prompt ?? "";
}

/** The steps that have a result, before the gate and behind it. */
function resultsAround(run: Run, view: JobView, job: Job): { before: Instance[]; behind: Instance[] } {
  const placed = [...run.state.instances.values()].flatMap((instance) => {
    const id = view.layout.jobOf.get(instance.path);
    return id === undefined || view.isBeside(id, job) ? [] : [{ instance, isBefore: job.upstream.includes(id) }];
  });
  // A later job's step may yet be skipped because of a job beside this one.
  const counts = ({ instance }: (typeof placed)[number]) => instance.end?.status === "success" || resultOf(instance);
  const pick = (before: boolean) =>
    placed.filter((one) => one.isBefore === before && counts(one)).map(({ instance }) => instance);
  return { before: pick(true), behind: pick(false) };
}

/** Two hashes and a hyphen: of all that comes before the gate, the workspace included, and of the results behind it. */
export async function digestFor(run: Run, view: JobView, job: Job, gate: Gate): Promise<string> {
  const { start, root } = run.state;
  const { head, branch, tree } = await combinedWork(run, latestSnapshots(run, view.sees(job)));
  // A stored file's name is not trusted to be its hash.
  const contents = (instances: Instance[]) =>
    instances
      .toSorted((a, b) => (a.key < b.key ? -1 : 1))
      .map((instance) => {
        const { output = "", data = "", stderr = "", exitCode } = resultOf(instance) ?? {};
        const texts = [output, data, stderr].map((text) => hash(run.journal.read(text)));
        return [
          instance.key,
          instance.end?.status,
          instance.end?.answer,
          instance.attempts.at(-1)?.items,
          exitCode,
          texts,
        ];
      });
  const { before, behind } = resultsAround(run, view, job);
  const given = [
    run.id,
    run.pinned.pin,
    root.scope.inputs,
    start.origin,
    start.base,
    run.journal.read(start.lastOutputs ?? ""),
    gate,
    promptOf(run, gate),
  ];
  const carried = CARRIED.map((kind) =>
    carriedFiles(run, kind, run.state.carried.filter(view.sees(job)))
      .map(({ path, content, executable }) => `${path} ${executable} ${content && hash(run.journal.readFile(content))}`)
      .sort(),
  );
  return [[given, contents(before), head, branch, tree, carried], contents(behind)]
    .map((part) => unmaskable(hash(writeJson(part))))
    .join("-");
}

function hash(text: string | Buffer): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

/** The part of a job's summary for one gate. `share` is its part of the room. */
export async function reviewMarkdown(
  context: ProjectContext,
  run: Run,
  view: JobView,
  job: Job,
  gate: Gate,
  share: number,
) {
  const { base } = run.state.start;
  const snapshots = latestSnapshots(run, view.sees(job));
  const diff = await workDiff(run, (await combinedWork(run, snapshots)).tree);
  const leftBehind = [...new Set(run.state.snapshots.filter(view.sees(job)).flatMap((one) => one.leftBehind))];
  const { before, behind } = resultsAround(run, view, job);
  const results = [...before, ...behind].slice(-MOST_RESULTS);
  const result = (instance: Instance) => {
    const output = clip(asText(outputOf(run, instance)), (ROOM.results * share) / results.length);
    return details(`${instance.key}: ${stepStatus(instance)}`, output === "" ? "No output." : fence(output));
  };
  const inputs = run.state.root.scope.inputs;
  const isKnown = await isInHistory(context, base.commit);
  const left = before.length + behind.length - results.length;
  return sections(
    `### Review ${code(gate.step)}`,
    prose(clip(promptOf(run, gate), ROOM.prompt * share)),
    `Approve or reject the environment ${code(gate.environment)} on [this run's page](${actionsRunUrl(context.github, context.actions.run)}). The gate opens only for the state that is shown here.`,
    Object.keys(inputs).length > 0 && details("Inputs", fence(clip(writeJson(inputs, 2), ROOM.prompt * share), "json")),
    ...results.map(result),
    left > 0 && `${left} earlier results are not shown. ${code(`baton logs ${run.id}`)} has them all.`,
    !isKnown &&
      `**The run builds on commit ${code(base.commit)}, which is not in the history of ${code(context.ref)}.**`,
    diff === ""
      ? `No file differs from commit ${code(base.commit.slice(0, 12))}.`
      : details(`Changes to commit ${base.commit.slice(0, 12)}`, fence(clip(diff, ROOM.diff * share), "diff")),
    leftBehind.length > 0 &&
      `These ignored paths stay behind, unless a step names them in \`artifacts\`: ${leftBehind.map(code).join(", ")}`,
  );
}
