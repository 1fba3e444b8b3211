import { readFileSync } from "node:fs";
import * as core from "@actions/core";
import { context } from "@actions/github";
import { UserError } from "../base/errors.js";
import { readJson } from "../base/json.js";
import { Git } from "../clients/git/git.js";
import { basicCredential, connect, gitCredentials } from "../clients/github/client.js";
import { JOB_INPUTS, type JobContext } from "../features/github-runs/job.js";
import { jobLog } from "./log.js";

export type Mode = (context: JobContext) => Promise<void>;

/** Each token, as the API and as git are given it. */
export function credentialsOf({ github, author }: Pick<JobContext, "github" | "author">): string[] {
  return [...new Set([github.token, author.token])].flatMap((token) => [token, basicCredential(token)]);
}

export function readContext(): JobContext {
  const input = (name: string) => core.getInput(name) || undefined;
  const token = input("token");
  if (!token) throw new UserError("the `token` input is empty", "Leave it out to use the job's own token.");
  const jobToken = input("job-token");
  const author = connect(token, context.repo);
  const github = jobToken ? connect(jobToken, context.repo) : author;
  for (const secret of credentialsOf({ github, author })) core.setSecret(secret);
  const eventFile = context.payload.client_payload && process.env.GITHUB_EVENT_PATH;
  const root = process.env.GITHUB_WORKSPACE || process.cwd();
  // owner/repo/.github/workflows/name.yml@refs/heads/main
  const file = /\.github\/workflows\/([^@]+)@/.exec(process.env.GITHUB_WORKFLOW_REF ?? "")?.[1] ?? "";
  return {
    inputs: Object.fromEntries(JOB_INPUTS.map((name) => [name, input(name)])),
    github,
    author,
    root,
    git: new Git(root, gitCredentials(github)),
    eventName: context.eventName,
    // The toolkit's own copy has rounded any long id in a `client_payload`.
    payload: eventFile ? readJson(readFileSync(eventFile, "utf8")) : context.payload,
    actor: context.actor,
    triggeringActor: process.env.GITHUB_TRIGGERING_ACTOR || context.actor,
    ref: context.ref,
    sha: context.sha,
    actions: { run: context.runId, attempt: context.runAttempt || 1, job: context.job, file },
    log: jobLog,
  };
}
