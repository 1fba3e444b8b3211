// A team's repository on the stand-in, with its workflows compiled, and ways to act in it as GitHub would.
import { expect } from "vitest";
import { parse } from "yaml";
import { ACTION_REF } from "../act.ts";
import { Folder, scratchRepo } from "../scratch.ts";
import { commentEvent, dispatchEvent } from "./events.ts";
import { checkout, runAction, startAction } from "./job.ts";
import { startGitHub } from "./server.ts";

/** alice and bob can write, and issue 1 is open. `settings` is more of baton.yaml; `github` is more of that key. */
export async function startTeam(files, { settings = "", github = "", compile = true, overHttp = false } = {}) {
  const server = await startGitHub();
  const all = { "baton.yaml": `${settings}\ngithub: {action: "${ACTION_REF}", ${github}}\n`, ...files };
  const folder = scratchRepo(compile ? { ...all, ...(await compiled(all)) } : all);
  const repo = server.addRepository("acme/app", { from: folder, writers: ["alice", "bob"], overHttp });
  repo.addIssue({ user: "alice" });
  return new Team(server, repo, folder, all);
}

const known = new Map();

/** What `baton compile` writes for these files. Many tests start from the same ones. */
async function compiled(files) {
  const key = JSON.stringify(files);
  if (!known.has(key)) {
    const folder = new Folder().write(files);
    folder.git("init", "-q");
    const { code, stderr, json } = await folder.baton("compile", "--json");
    expect(code, stderr).toBe(0);
    known.set(key, Object.fromEntries(json.written.map((path) => [path, folder.read(path)])));
  }
  return known.get(key);
}

/** The runner drops a job's output if it holds any line of a secret. */
function passedOn(outputs, secrets) {
  const masks = secrets.flatMap((secret) => secret.split("\n").flatMap((line) => line.trim() || []));
  return Object.fromEntries(Object.entries(outputs).filter(([, value]) => !masks.some((mask) => value.includes(mask))));
}

class Team {
  constructor(server, repo, folder, files) {
    Object.assign(this, { server, repo, folder, files });
  }

  /** Changes files, compiles, and pushes. */
  async push(files) {
    Object.assign(this.files, files);
    this.repo.receive(this.folder.commit({ ...files, ...(await compiled(this.files)) }));
  }

  /** An Actions run of a workflow's compiled file, whose jobs the test starts one by one. */
  actionsRun(name, { payload = {}, ...about } = {}) {
    const run = this.repo.startRun({ actor: "alice", file: `baton-${name}.yml`, ...about });
    const { jobs } = parse(this.repo.git("show", `${run.sha}:.github/workflows/${run.file}`));
    const ended = {};
    const begin = (id, { env, shard, token } = {}, beginAction) => {
      const { needs = [], permissions, steps } = jobs[id];
      const { mode, workflow, job, layout, defer } = steps.at(-1).with;
      const earlier = Object.fromEntries(
        needs.map((need) => [need, ended[need] ?? { result: "skipped", outputs: {} }]),
      );
      const inputs = {
        mode,
        workflow,
        job,
        layout,
        defer,
        shard,
        token,
        "job-token": steps.at(-1).with["job-token"] && this.repo.actionsToken(permissions),
        run: ended[needs[0]]?.outputs.run,
        needs: JSON.stringify(earlier),
      };
      const secrets = Object.keys(steps.at(-1).env ?? {}).flatMap((name) => env?.[name] ?? []);
      const workspace = checkout(this.repo, { ...run, isWhole: steps[0].with["fetch-depth"] === 0 });
      const started = beginAction(this.repo, { run, workspace, payload, permissions, env, inputs });
      const done = started.done.then(async (result) => {
        ended[id] = { result: result.code === 0 ? "success" : "failure", outputs: passedOn(result.outputs, secrets) };
        // GitHub runs it for bookkeeping that the last job has left. After a failure, the test does.
        if (result.outputs.deferred && result.code === 0 && result.outputs.ready === "[]")
          await begin("conclude", { env }, (...args) => ({ done: runAction(...args) })).done;
        return result;
      });
      return { ...started, done };
    };
    const start = (id, options) => begin(id, options, startAction);
    const job = (id, options) => begin(id, options, (...args) => ({ done: runAction(...args) })).done;
    const end = () => Object.assign(run, { status: "completed" });
    return { run, ended, start, job, end };
  }

  /** The Actions run that the oldest dispatch starts. */
  dispatched() {
    return this.actionsRun(undefined, dispatchEvent(this.repo));
  }

  /** Runs the only job of the Actions run that the oldest dispatch starts. */
  async runDispatched(options) {
    const actions = this.dispatched();
    return actions.job("start", options).finally(actions.end);
  }

  listen(event) {
    return runAction(this.repo, { ...event, file: "baton.yml", inputs: { mode: "command" } });
  }

  comment(user, body, issue = 1) {
    return this.listen(commentEvent(this.repo, issue, user, body));
  }

  sweep(env) {
    return runAction(this.repo, { event: "schedule", file: "baton_sweep.yml", inputs: { mode: "sweep" }, env });
  }

  /** Commits files to a branch, and pushes it. Gives the commit. */
  pushTo(branch, files) {
    this.folder.git("checkout", "-q", "-B", branch);
    return this.repo.receive(this.folder.commit(files)).sha(branch);
  }

  /** The states that a commit's statuses have had, in order. */
  statesOf(commit) {
    return this.repo.statuses.filter(({ sha }) => sha === commit).map(({ state }) => state);
  }

  /** The bodies of Baton's comments whose key starts so. */
  posted(key = "") {
    return this.repo.comments.map(({ body }) => body).filter((body) => body.startsWith(`<!-- baton:${key}`));
  }

  refs(prefix = "runs") {
    return this.repo.git("for-each-ref", "--format=%(refname)", `refs/baton/${prefix}`).split("\n").filter(Boolean);
  }

  #ref(id) {
    return id ? this.refs().find((ref) => ref.endsWith(`/${id}`)) : this.refs()[0];
  }

  /** A run's state.json on the server. */
  state(id) {
    return JSON.parse(this.repo.git("show", `${this.#ref(id)}:state.json`));
  }

  events(id) {
    const lines = this.repo.git("grep", "-h", "", this.#ref(id), "--", "events").split("\n");
    return lines.map((line) => JSON.parse(line));
  }

  /** The keys of the steps that acted, once for each attempt. */
  acted(id) {
    return this.events(id).flatMap(({ type, executor, key }) => (type === "attempted" && executor ? key : []));
  }

  /** Rewrites a journal with plain git, as anyone who can push may. `change` edits the list of events. */
  forge(change) {
    const ref = this.#ref();
    const events = this.events();
    const chunk = `${(change(events) ?? events).map((event, index) => JSON.stringify({ event: `forged.${index}`, at: Date.now(), ...event })).join("\n")}\n`;
    const clone = this.repo.clone("bob");
    clone.git("fetch", "-q", this.repo.dir, ref);
    clone.git("checkout", "-q", "FETCH_HEAD");
    const [first] = clone.git("ls-files", "events").split("\n");
    clone.git("rm", "-q", "-r", "events");
    this.repo.receive(clone.commit({ [first]: chunk }), `+HEAD:${ref}`);
  }
}
