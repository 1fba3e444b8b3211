// From an issue to a merge: the built-ins' compiled files under act, against the stand-in, with a scripted model.
import { expect, test } from "vitest";
import { MENDED, SAMPLE } from "../builtins/sample.ts";
import { act } from "../support/act.ts";
import { DIALECTS } from "../support/backends.ts";
import {
  commentEvent,
  dispatchEvent,
  issueEvent,
  pullRequestEvent,
  reviewEvent,
  workflowRunEvent,
} from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";
import { DUMMY_KEY, inTurn, latestTurn, modelServer } from "../support/model-server.ts";

const BOT = "github-actions[bot]";
const SLOPPY = "export var sum = (a, b) => a + b;";
const VAR_ISSUE = { file: "sum.js", line: 1, severity: "low", summary: "sum can be reassigned.", suggestion: MENDED };

/** Each engineer's edit depends on having been shown what it answers. */
function answer(whole) {
  const request = latestTurn(whole);
  const { prompt } = request;
  const edit = (command, commit_message, more) =>
    inTurn(
      DIALECTS.openai.run(command),
      JSON.stringify({ commit_message, title: "Make sum add", description: `${commit_message}.`, ...more }),
    )(request);
  if (prompt.includes("Triage the issue")) return JSON.stringify({ labels: ["bug"], reply: "Which numbers?" });
  if (prompt.includes("Reproduce the problem")) return JSON.stringify({ cause: "sum.js:1", plan: "Add." });
  if (prompt.includes("Your role: engineer")) {
    if (prompt.includes("CHANGES.md is missing")) return edit("echo '- sum adds.' > CHANGES.md", "Note the change");
    const replies = [...prompt.matchAll(/^## Thread (\d+)/gm)].map(([, id]) => ({
      thread: +id,
      reply: `Done (${id}).`,
    }));
    if (prompt.includes("Please document it"))
      return edit(`echo '/** Adds. */ ${MENDED}' > sum.js`, "Tidy sum", { replies });
    if (prompt.includes("With 2 and 3.")) return edit(`echo '${SLOPPY}' > sum.js`, "Add in sum");
  }
  const isReviewing = /raised by correctness, list again|Skill: cross-review/.test(prompt);
  if (isReviewing && prompt.includes(`+${SLOPPY}`)) return JSON.stringify([VAR_ISSUE]);
  return prompt.includes("list of review issues") ? "[]" : "It went well.";
}

test("triage, /fix, an inline review, address and fix-ci leave one pull request, and no comment twice", async () => {
  const { url } = await modelServer(answer);
  const settings = `backend: openai\nbackends: {openai: {base_url: "${url}/v1"}}\ninputs: {test_command: node --test}`;
  const github = "builtins: [triage, fix, auto-code-review, address, fix-ci]";
  const { repo, server } = await startTeam(SAMPLE, { settings, github, overHttp: true });
  repo.secrets.OPENAI_API_KEY = DUMMY_KEY;
  repo.labels.push("bug");
  const run = async (file, event) => {
    const { code, log, jobs } = await act(repo, { file, ...event });
    expect([code, Object.keys(jobs).length], log).toEqual([0, 1]);
  };

  const issue = repo.addIssue({ user: "carol", title: "sum is wrong" });
  await run("baton-triage.yml", issueEvent(repo, issue));
  expect([issue.labels, repo.comments[0].body]).toEqual([["bug"], expect.stringContaining("@carol Which numbers?")]);

  repo.addComment(issue.number, "carol", "With 2 and 3.");
  await run("baton.yml", commentEvent(repo, issue.number, "alice", "/fix"));
  await run("baton-fix.yml", dispatchEvent(repo));
  const [pull] = repo.pulls;
  const { head } = pull.pull;
  const description = pull.body;
  expect(description).toContain(`Closes #${issue.number}`);

  await run("baton-auto-code-review.yml", pullRequestEvent(repo, pull));
  expect(repo.reviews.comments).toMatchObject([
    { path: "sum.js", line: 1, body: expect.stringContaining("```suggestion") },
  ]);

  const comments = [{ path: "sum.js", line: 1, body: "Please document it." }];
  await run("baton-address.yml", reviewEvent(repo, pull, "bob", { state: "CHANGES_REQUESTED", comments }));
  const threads = repo.reviews.threads(pull);
  expect(threads.map((thread) => repo.reviews.repliesTo(thread).length)).toEqual([1, 1]);
  await run("baton-auto-code-review.yml", pullRequestEvent(repo, pull, "synchronize"));
  expect(threads.map(({ resolvedBy }) => resolvedBy)).toEqual([BOT, undefined]);

  const ci = Object.assign(repo.startRun({ file: "ci.yml", ref: `refs/heads/${head}` }), { name: "CI" });
  ci.jobs.push({ id: server.nextId(), name: "docs", conclusion: "failure", log: "##[error]CHANGES.md is missing\n" });
  await run("baton-fix-ci.yml", workflowRunEvent(repo, pull, { id: ci.id }));

  repo.git("update-ref", "refs/heads/main", head);
  expect(repo.git("log", "-3", "--format=%s", "main").split("\n")).toEqual([
    "Note the change",
    "Tidy sum",
    "Add in sum",
  ]);
  expect([repo.git("show", "main:sum.js"), repo.git("show", "main:CHANGES.md")]).toEqual([
    `/** Adds. */ ${MENDED}`,
    "- sum adds.",
  ]);
  expect(repo.pulls).toMatchObject([{ body: description }]);
  const said = [...repo.comments, ...repo.reviews.all, ...repo.reviews.comments]
    .map(({ body }) => body.replace(/<!--.*-->\n/g, ""))
    .filter(Boolean);
  expect(said).toEqual([...new Set(said)]);
}, 600_000);
