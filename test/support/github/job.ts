// Runs the built action as one job of an Actions run would, without act.

import { parse } from "yaml";
import { writeJson } from "../../../src/base/json.js";
import { ACTION, cleanEnvironment, Folder, finish, ROOT, scratchDir, start } from "../scratch.ts";
import { wholePayload } from "./events.ts";

/** A checkout as actions/checkout makes with `persist-credentials: false`: shallow, unless `isWhole`. */
export function checkout(repo, { ref, sha, isWhole }, env = cleanEnvironment()) {
  const folder = new Folder(scratchDir(), env);
  folder.git("init", "-q", "--template=");
  folder.git("remote", "add", "origin", repo.overHttp ? repo.url : repo.dir);
  const branch = /^refs\/heads\/(.+)/.exec(ref)?.[1];
  const local = `refs/remotes/${branch ? `origin/${branch}` : ref.slice("refs/".length)}`;
  folder.git(
    "fetch",
    "-q",
    ...(isWhole ? [] : ["--depth=1"]),
    "--upload-pack=git -c uploadpack.allowAnySHA1InWant=true upload-pack",
    repo.dir,
    `+${sha}:${local}`,
    ...(isWhole ? ["+refs/heads/*:refs/remotes/origin/*", ...(branch ? [`^${ref}`] : [])] : []),
  );
  folder.git("checkout", "-q", ...(branch ? ["-B", branch] : ["--detach"]), local);
  return folder;
}

/**
 * `inputs` are the action's. `event`, `payload`, `actor`, `ref` and `file` describe a new Actions run, which ends with
 * the job; pass `run` instead to make this one job of a longer one. `permissions` narrows the token.
 * Gives `{child, printed, done, workspace, run}`; `done` adds `outputs`, `summary`, `commands` and `annotations`.
 */
export function startAction(repo, options) {
  return beginJob(repo, options, (spec) => start(process.execPath, [options?.program ?? ACTION], spec));
}

/** The `done` of `startAction`, for a job that the test need not watch or signal. */
export function runAction(repo, options) {
  return beginJob(repo, options, (spec) => ({ done: finish("action", ACTION, [], spec) })).done;
}

function beginJob(repo, { inputs = {}, payload = {}, env = {}, permissions, workspace, ...about } = {}, begin) {
  const run = about.run ?? repo.startRun(about);
  run.payload ??= wholePayload(repo, run.actor, payload);
  workspace ??= checkout(repo, run);
  const temp = new Folder(scratchDir(), {}).write({
    "event.json": writeJson(run.payload),
    output: "",
    summary: "",
    env: "",
    path: "",
  });
  const declared = Object.entries(parse(new Folder(ROOT, {}).read("action.yml")).inputs);
  const token = inputs.token ?? repo.actionsToken(permissions);
  const values = {
    ...Object.fromEntries(declared.map(([name, input]) => [name, input.default ?? ""])),
    ...inputs,
    token,
  };
  const variables = {
    ...workspace.env,
    ...repo.github.env(),
    ...Object.fromEntries(
      Object.entries(values).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, String(value ?? "")]),
    ),
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_ACTOR: run.actor,
    GITHUB_EVENT_NAME: run.event,
    GITHUB_EVENT_PATH: temp.path("event.json"),
    GITHUB_JOB: about.job ?? inputs.job ?? "baton",
    GITHUB_REF: run.ref,
    GITHUB_SHA: run.sha,
    GITHUB_REPOSITORY: repo.fullName,
    GITHUB_RUN_ID: String(run.id),
    GITHUB_RUN_ATTEMPT: String(run.attempt),
    GITHUB_WORKFLOW_REF: `${repo.fullName}/.github/workflows/${run.file}@${run.ref}`,
    GITHUB_WORKSPACE: workspace.dir,
    GITHUB_OUTPUT: temp.path("output"),
    GITHUB_STEP_SUMMARY: temp.path("summary"),
    GITHUB_ENV: temp.path("env"),
    GITHUB_PATH: temp.path("path"),
    RUNNER_TEMP: temp.dir,
    ...repo.github.artifacts.variables(repo, run),
    ...env,
  };
  const started = begin({ cwd: workspace.dir, env: variables });
  const done = started.done.then(({ code, signal, stdout, stderr }) => {
    if (!about.run) Object.assign(run, { status: "completed", conclusion: code === 0 ? "success" : "failure" });
    const written = temp.read("output").matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm);
    const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
    const commands = commandsIn(`${stdout}\n${stderr}`);
    const annotations = commands.filter(({ command }) => ["error", "warning", "notice"].includes(command));
    const log = (stdout + stderr).replace(/^::add-mask::.*\n/gm, "");
    return { code, signal, log, outputs, summary: temp.read("summary"), commands, annotations, workspace, run, token };
  });
  return { ...started, done, workspace, run };
}

/** The workflow commands that a runner would find in a log, each as `{command, message}` and its properties. */
export function commandsIn(log) {
  return log.split(/\r\n?|\n/).flatMap((line) => {
    const match =
      /^[\s\u0085]*::([\w-]+)(?: (.*?))?::(.*)$/s.exec(line) ?? /##\[([\w-]+)(?: (.*?))?\](.*)$/s.exec(line);
    if (!match) return [];
    const decode = (text) => text.replace(/%(25|0D|0A|3A|2C)/g, decodeURIComponent);
    const properties = (match[2]?.split(",") ?? []).map((pair) => pair.split(/=(.*)/s, 2).map(decode));
    return [{ ...Object.fromEntries(properties), command: match[1], message: decode(match[3]) }];
  });
}
