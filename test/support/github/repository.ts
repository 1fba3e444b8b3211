import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { cleanEnvironment, Folder, IDENTITY } from "../scratch.ts";
import { userJson } from "./replies.ts";
import { Reviews } from "./reviews.ts";

const ALL_PERMISSIONS = {
  actions: "write",
  contents: "write",
  issues: "write",
  "pull-requests": "write",
  statuses: "write",
};

/** A repository on the stand-in. Its fields are plain data, for tests and routes to read and change. */
export class Repository {
  private = false;
  /** Off, jobs reach git by path: with no token and no faults, at half the cost. */
  overHttp = true;
  defaultBranch = "main";
  /** A login, to `admin`, `write` or `read`. */
  roles = new Map();
  /** Pull requests too: those have `pull: {head, base, headRepo, draft, reviewers, merged}`. */
  issues = [];
  comments = [];
  labels = [];
  reviews = new Reviews(this);
  /** A name, to `{reviewers: [login], preventSelfReview, hasBranchRules, secrets: {NAME: value}}`. */
  environments = new Map();
  secrets = {};
  actionsMayOpenPulls = true;
  /** Actions runs: see `startRun`. */
  runs = [];
  /** Workflow dispatches that no test has taken yet: `{file, ref, inputs, actor}`. */
  dispatches = [];
  /** Commit statuses, oldest first: `{sha, context, state, description}`. */
  statuses = [];
  /** The status that a commit needs before a job may push it to the default branch. */
  requiredCheck;

  constructor(github, fullName) {
    [this.owner, this.name] = fullName.split("/");
    Object.assign(this, { github, fullName, id: github.nextId(), url: `${github.url}/${fullName}` });
    this.dir = join(github.dir, `${fullName}.git`);
    this.roles.set(this.owner, "admin");
    execFileSync("git", ["init", "-q", "--bare", "--template=", "-b", "main", this.dir], { env: github.gitEnv });
  }

  /** Runs git in the bare repository. */
  git(...args) {
    const options = { cwd: this.dir, env: { ...this.github.gitEnv, ...IDENTITY }, encoding: "utf8", stdio: "pipe" };
    return execFileSync("git", args, { ...options, maxBuffer: Infinity }).trimEnd();
  }

  /** The commit that a ref names, if there is one. */
  sha(ref = this.defaultBranch) {
    return (
      this.git("for-each-ref", "--format=%(objectname)", ref.startsWith("refs/") ? ref : `refs/heads/${ref}`) ||
      undefined
    );
  }

  /**
   * Takes a folder's branches, as a push would. `folder.git("push")` cannot do it: that blocks the process that serves
   * the stand-in.
   */
  receive(folder, refspec = "+refs/heads/*:refs/heads/*") {
    this.git("fetch", "-q", folder.dir, refspec);
    return this;
  }

  /** A person's clone, in which the CLI and git are signed in as them. */
  clone(login) {
    const folder = new Folder(undefined, { ...cleanEnvironment(), ...this.github.env(login) });
    folder.git("clone", "-q", this.dir, ".");
    folder.git("remote", "set-url", "origin", `${this.url}.git`);
    return folder;
  }

  roleOf(login) {
    return this.roles.get(login) ?? (this.private ? "none" : "read");
  }

  associationOf({ login }) {
    return this.roles.has(login) ? "COLLABORATOR" : "NONE";
  }

  /** A job's GITHUB_TOKEN. */
  actionsToken(permissions = ALL_PERMISSIONS) {
    return this.github.issueToken(this.github.account("github-actions[bot]"), { repo: this, permissions });
  }

  addIssue({ user, title = "An issue", body = "", labels = [], ...more }) {
    const issue = { id: this.github.nextId(), number: this.issues.length + 1, state: "open", title, body, labels };
    this.issues.push(Object.assign(issue, { user: this.github.account(user), createdAt: this.github.now(), ...more }));
    return issue;
  }

  /** `head` is a branch of `headRepo`. */
  addPull({ head, base = this.defaultBranch, headRepo = this, draft = false, ...rest }) {
    const issue = this.addIssue({ title: "A change", ...rest, pull: { head, base, headRepo, draft, reviewers: [] } });
    this.git("fetch", "-q", headRepo.dir, `+refs/heads/${head}:refs/pull/${issue.number}/head`);
    return issue;
  }

  addComment(issue, user, body) {
    const { github } = this;
    const comment = {
      id: github.nextId(),
      issue,
      user: github.account(user),
      body,
      reactions: [],
      createdAt: github.now(),
    };
    this.comments.push(comment);
    return comment;
  }

  issue(number) {
    return this.issues[Number(number) - 1];
  }

  get pulls() {
    return this.issues.filter((issue) => issue.pull);
  }

  /** An Actions run. `jobs` is as the API lists them, and `waiting` the environments that ask for review. */
  startRun({ file = "workflow.yml", event = "workflow_dispatch", actor = this.owner, ref, sha } = {}) {
    ref ??= `refs/heads/${this.defaultBranch}`;
    const run = {
      id: this.github.nextId(),
      attempt: 1,
      status: "in_progress",
      conclusion: null,
      file,
      event,
      actor,
      ref,
    };
    this.runs.push(Object.assign(run, { sha: sha ?? this.sha(ref), jobs: [], approvals: [], waiting: [] }));
    return run;
  }

  /** Records a review of an environment, as the button on a run's page does. */
  review(run, environment, user, state = "approved", comment = "") {
    run.approvals.push({ environment, user: this.github.account(user), state, comment });
    run.waiting = run.waiting.filter((name) => name !== environment);
  }

  json() {
    return {
      id: this.id,
      name: this.name,
      full_name: this.fullName,
      owner: userJson(this.github.account(this.owner)),
      private: this.private,
      fork: Boolean(this.parent),
      default_branch: this.defaultBranch,
      html_url: this.url,
      clone_url: `${this.url}.git`,
    };
  }

  issueJson(issue) {
    const html_url = `${this.url}/${issue.pull ? "pull" : "issues"}/${issue.number}`;
    const { id, number, state, title, body } = issue;
    const labels = issue.labels.map((name) => ({ name }));
    const pull_request = issue.pull && { html_url };
    return {
      id,
      number,
      state,
      title,
      body,
      labels,
      html_url,
      user: userJson(issue.user),
      author_association: this.associationOf(issue.user),
      repository_url: `${this.github.apiUrl}/repos/${this.fullName}`,
      created_at: issue.createdAt,
      closed_at: state === "closed" ? issue.createdAt : null,
      pull_request,
    };
  }

  pullJson(issue) {
    const { pull_request, repository_url, ...common } = this.issueJson(issue);
    const side = (repo, ref) => ({
      ref,
      sha: repo.sha(ref) ?? this.sha(`refs/pull/${issue.number}/head`),
      label: `${repo.owner}:${ref}`,
      repo: repo.json(),
    });
    const { head, headRepo, base, draft, mergedAt = null } = issue.pull;
    return { ...common, draft, merged_at: mergedAt, head: side(headRepo, head), base: side(this, base) };
  }

  commentJson({ id, issue, user, body, createdAt, editedAt, updatedAt = editedAt ?? createdAt }) {
    const links = {
      html_url: `${this.url}/issues/${issue}#issuecomment-${id}`,
      issue_url: `${this.github.apiUrl}/repos/${this.fullName}/issues/${issue}`,
    };
    const times = { created_at: createdAt, updated_at: updatedAt };
    return { id, node_id: `IC_${id}`, body, user: userJson(user), ...times, ...links };
  }
}
