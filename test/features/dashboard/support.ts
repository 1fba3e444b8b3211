import { once } from "node:events";
import { project } from "../../runtime/support.ts";

/** What a written page holds: `boot`, and each run by its id. `steps` has a run's steps by key. */
export function dataIn(html) {
  const blocks = [...html.matchAll(/<script type="application\/json" id="([^"]+)">(.*?)<\/script>/g)];
  const [[, boot], ...runs] = blocks.map(([, id, json]) => [decodeURIComponent(id).split("/")[1], JSON.parse(json)]);
  const withSteps = (run) => ({ ...run, steps: run.view && stepsByKey(run.view.steps) });
  return { boot, runs: Object.fromEntries(runs.map(([id, run]) => [id, withSteps(run)])) };
}

export function stepsByKey(steps) {
  const inside = ({ attempts }) => attempts.flatMap(({ bodies = [] }) => bodies.flatMap((body) => body.steps));
  const all = (some) => some.flatMap((step) => [step, ...all(inside(step))]);
  return Object.fromEntries(all(steps).map((step) => [step.key, step]));
}

export async function written(repo, ...args) {
  const reply = await repo.json("dashboard", ...args);
  return { ...dataIn(repo.read(reply.path)), reply };
}

/** Runs a workflow with these steps, and gives what the page holds of the run. */
export async function viewOf(steps, more, stubs) {
  const repo = project(steps, more, { "stubs.json": JSON.stringify(stubs ?? {}) });
  const { run } = await repo.json("run", "w", ...(stubs ? ["--stubs", "stubs.json"] : []));
  return { repo, run, ...(await written(repo)).runs[run] };
}

export async function serve(repo, ...args) {
  const { child, done } = repo.start("dashboard", ...args, "--serve", "--port", "0", "--json");
  const ended = done.then(({ stderr }) => Promise.reject(new Error(`the server ended: ${stderr}`)));
  const [printed] = await Promise.race([once(child.stdout, "data"), ended]);
  return { url: JSON.parse(printed).url, child, stop: () => child.kill() && done };
}

export const issue = (summary, severity = "blocker") => ({ page_or_module: "a.txt", severity, summary });
