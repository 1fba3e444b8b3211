// Runs an Actions file under act, on this machine and against the stand-in. act knows nothing of environments or
// token permissions, so it is given a copy of the file in which each job has them as GitHub would arrange.
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { wholePayload } from "./github/events.ts";
import { checkout, commandsIn } from "./github/job.ts";
import { ACTION, Folder, ROOT, scratchDir, start } from "./scratch.ts";
import { tool } from "./tools.ts";

/** Set `github.action` to this in baton.yaml. The placed `./.github/actions/baton` is replaced by it too. */
export const ACTION_REF = "acme/baton@v1";

/**
 * `file` is a name in .github/workflows; the other options are those of `runAction`.
 * `review(environment, run)` is awaited while a job waits for its reviewers, and answers with `repo.review(...)`.
 * A rejection fails the job; with no answer the job starts all the same, as after an admin's bypass.
 * Gives `{code, log, run, jobs}`. `jobs[id]` is `{result, log, summary, annotations, outputs}` for each job that ran.
 */
export async function act(repo, { payload = {}, env = {}, review = () => {}, ...about }) {
  const run = about.run ?? repo.startRun(about);
  run.payload ??= wholePayload(repo, run.actor, payload);
  const workspace = checkout(repo, { ...run, isWhole: true });
  const workflow = parse(workspace.read(`.github/workflows/${run.file}`));
  for (const [id, job] of Object.entries(workflow.jobs)) {
    workflow.jobs[id] = asOnGitHub({ repo, run, id, job: { permissions: workflow.permissions, ...job }, review });
  }
  const rig = new Folder(scratchDir(), {}).write({
    "workflow.yml": stringify(workflow),
    "event.json": JSON.stringify(run.payload),
    "action/package.json": '{"type": "module"}',
    "action/dist/action/index.js": `import ${JSON.stringify(ACTION)};\n`,
  });
  cpSync(join(ROOT, "action.yml"), rig.path("action/action.yml"));
  const variables = {
    ...repo.github.env(),
    GITHUB_GRAPHQL_URL: `${repo.github.url}/api/graphql`,
    GITHUB_REPOSITORY: repo.fullName,
    GITHUB_RUN_ID: run.id,
    GITHUB_RUN_ATTEMPT: run.attempt,
    GITHUB_REF: run.ref,
    GITHUB_WORKFLOW_REF: `${repo.fullName}/.github/workflows/${run.file}@${run.ref}`,
    SHA_REF: run.sha,
    ...env,
  };
  const args = [
    ...[run.event, "--json", "-W", rig.path("workflow.yml"), "-e", rig.path("event.json"), "--actor", run.actor],
    ...["-P", "ubuntu-latest=-self-hosted", "--container-daemon-socket", "-", "--no-cache-server"],
    ...["--cache-server-addr", "127.0.0.1", "--artifact-server-addr", "127.0.0.1"],
    ...["--github-instance", new URL(repo.github.url).host, "--action-offline-mode"],
    ...["--action-cache-path", rig.path("cache"), "--local-repository", `${ACTION_REF}=${rig.path("action")}`],
    ...["--use-gitignore=false", "-s", `GITHUB_TOKEN=${repo.actionsToken({})}`],
    ...Object.entries(variables).flatMap(([name, value]) => ["--env", `${name}=${value}`]),
  ];
  const options = { cwd: workspace.dir, env: { ...workspace.env, ACT_DISABLE_VERSION_CHECK: "1" } };
  const { requests, pushes } = repo.github;
  const before = [requests.length, pushes.length];
  const { code, stdout, stderr } = await start(tool("act"), args, options).done;
  Object.assign(run, { status: "completed", conclusion: code === 0 ? "success" : "failure" });
  const { log, jobs } = readLog(stdout + stderr);
  const cost = {
    jobs: Object.keys(jobs).length,
    requests: requests.length - before[0],
    pushes: pushes.length - before[1],
  };
  // For the benchmark.
  if (process.env.BATON_COSTS_FILE)
    appendFileSync(process.env.BATON_COSTS_FILE, `${JSON.stringify({ file: run.file, event: run.event, ...cost })}\n`);
  return { code, run, log, jobs };
}

/** The job with its own token, only the secrets that it may read, and a first step that waits for the review. */
function asOnGitHub({ repo, run, id, job, review }) {
  const name = job.environment?.name ?? job.environment;
  if (name && !repo.environments.has(name)) repo.environments.set(name, {});
  const environment = repo.environments.get(name);
  const token = repo.actionsToken(job.permissions);
  const secrets = { ...repo.secrets, ...environment?.secrets, GITHUB_TOKEN: token };
  const text = JSON.stringify(job.steps).replace(/\$\{\{ secrets\.(\w+) \}\}/g, (_, key) => secrets[key] ?? "");
  const steps = JSON.parse(text).map((step) =>
    step.uses === ACTION_REF || step.uses === "./.github/actions/baton"
      ? { ...step, uses: ACTION_REF, with: { token, ...step.with } }
      : step,
  );
  if (!environment?.reviewers?.length) return { ...job, steps };
  const path = `/review/${run.id}/${run.attempt}/${id}`;
  const before = async () => {
    run.waiting.push(name);
    await review(name, run);
    const isRejected = run.approvals.findLast((entry) => entry.environment === name)?.state === "rejected";
    repo.github.fault(new RegExp(`${path}/verdict$`), { status: isRejected ? 403 : 200 });
  };
  repo.github.fault(new RegExp(`${path}$`), { before, status: 200 });
  const url = repo.github.url + path;
  const wait = `node -e "fetch('${url}').then(() => fetch('${url}/verdict')).then(({ ok }) => process.exit(ok ? 0 : 1))"`;
  return { ...job, steps: [{ name: "Wait for review", run: wait }, ...steps] };
}

function readLog(output) {
  const jobs = {};
  let log = "";
  for (const line of output.split("\n")) {
    const entry = line.startsWith("{") ? JSON.parse(line) : { msg: line };
    log += `${entry.jobID ? `[${entry.jobID}] ` : ""}${entry.msg.trimEnd()}\n`;
    if (!entry.jobID || entry.jobResult === "skipped") continue;
    jobs[entry.jobID] ??= { log: "", summary: "", annotations: [], outputs: {} };
    const job = jobs[entry.jobID];
    job.log += `${entry.msg.trimEnd()}\n`;
    if (entry.jobResult && job.result !== "failure") job.result = entry.jobResult;
    if (entry.command === "summary") job.summary += entry.content;
    if (entry.command === "set-output") job.outputs[entry.name] = entry.arg;
    if (["error", "warning", "notice"].includes(entry.command)) job.annotations.push(...commandsIn(entry.raw));
  }
  return { log, jobs };
}
