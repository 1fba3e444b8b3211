import * as core from "@actions/core";
import { context } from "@actions/github";
import { UserError } from "../base/errors.js";
import { Git } from "../clients/git/git.js";
import { basicCredential, connect, type GitHub, gitCredentials } from "../clients/github/client.js";

const INPUTS = ["workflow", "job", "run", "inputs", "layout", "shard", "needs", "path"] as const;

/** What a mode knows of the job that it runs in. */
export interface ActionContext {
  /** As in action.yml; an empty one is absent. */
  inputs: Partial<Record<(typeof INPUTS)[number], string>>;
  /** For Baton's own bookkeeping. */
  github: GitHub;
  /** For what steps do. It is `github`, unless the job gives two tokens. */
  author: GitHub;
  /** The checkout. */
  root: string;
  /** Git in the checkout, signed in with the token. */
  git: Git;
  eventName: string;
  payload: typeof context.payload;
  actor: string;
  ref: string;
  sha: string;
  /** The Actions run. `file` is the name of its file in .github/workflows. */
  actions: { run: number; attempt: number; job: string; file: string };
}

export type Mode = (context: ActionContext) => Promise<void>;

/** Each token, as the API and as git are given it. */
export function credentialsOf({ github, author }: Pick<ActionContext, "github" | "author">): string[] {
  return [...new Set([github.token, author.token])].flatMap((token) => [token, basicCredential(token)]);
}

export function readContext(): ActionContext {
  const input = (name: string) => core.getInput(name) || undefined;
  const token = input("token");
  if (!token) throw new UserError("the `token` input is empty", "Leave it out to use the job's own token.");
  const jobToken = input("job-token");
  const author = connect(token, context.repo);
  const github = jobToken ? connect(jobToken, context.repo) : author;
  for (const secret of credentialsOf({ github, author })) core.setSecret(secret);
  const root = process.env.GITHUB_WORKSPACE || process.cwd();
  // owner/repo/.github/workflows/name.yml@refs/heads/main
  const file = /\.github\/workflows\/([^@]+)@/.exec(process.env.GITHUB_WORKFLOW_REF ?? "")?.[1] ?? "";
  return {
    inputs: Object.fromEntries(INPUTS.map((name) => [name, input(name)])),
    github,
    author,
    root,
    git: new Git(root, gitCredentials(github)),
    eventName: context.eventName,
    payload: context.payload,
    actor: context.actor,
    ref: context.ref,
    sha: context.sha,
    actions: { run: context.runId, attempt: context.runAttempt || 1, job: context.job, file },
  };
}
