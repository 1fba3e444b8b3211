// Under act: what only the conditions and the shell steps of the compiled files decide.
import { expect, test } from "vitest";
import { act } from "../support/act.ts";
import { commentEvent, dispatchEvent, reviewCommentEvent } from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";

const workflowOf = (command) => ({
  "workflows/w.yaml": `name: w\ndescription: A test\ntrigger: /go\nsteps: [{id: a, command: "${command}"}]\n`,
});
const listen = (repo, event) => act(repo, { file: "baton.yml", ...event });

test("the listener hears a command after white space, and no other comment costs a job", async () => {
  const { repo } = await startTeam(workflowOf("true"));
  const jobs = async (body) => Object.keys((await listen(repo, commentEvent(repo, 1, "bob", body))).jobs);
  for (const body of [" /go", "\r\n/go", "\u3000／go"]) expect(await jobs(body)).toEqual(["command"]);
  expect(repo.dispatches).toHaveLength(3);
  for (const body of ["see a/b", " thanks"]) expect(await jobs(body)).toEqual([]);
});

test("a command in a review comment runs the default branch's workflow with the pull request's dependencies", async () => {
  const files = { ...workflowOf("cat installed; exit 1"), "deps.txt": "old\n", ".gitignore": "installed\n" };
  const team = await startTeam(files, { github: "setup: [{run: cp deps.txt installed}]", overHttp: true });
  const { repo } = team;
  team.pushTo("topic", { "deps.txt": "new\n", ...workflowOf("echo replaced") });
  const pull = repo.addPull({ user: "bob", head: "topic" });
  const say = (body) => listen(repo, reviewCommentEvent(repo, pull, "bob", { path: "deps.txt", line: 1, body }));

  const heard = await say("/go");
  expect([repo.dispatches, repo.reviews.comments[0].reactions], heard.log).toMatchObject([
    [{ ref: "refs/heads/main" }],
    ["eyes"],
  ]);
  const ran = await act(repo, dispatchEvent(repo));
  expect(ran.log).toContain("[a] new");
  // The job recorded its own failure, so there is nothing to conclude.
  expect(Object.keys(ran.jobs)).toEqual(["start"]);
  expect(team.posted("status")).toEqual([expect.stringMatching(/failed.*@bob/s)]);

  await say("/baton approve");
  expect(repo.reviews.comments.at(-1)).toMatchObject({ replyTo: {}, body: expect.stringContaining("has ended") });
});

test("bookkeeping that a job may not do is done by conclude", async () => {
  const steps = "steps: [{id: a, command: 'true'}]";
  const team = await startTeam({ "workflows/w.yaml": `name: w\ndescription: A test\n${steps}\n` }, { overHttp: true });
  await team.comment("bob", "/baton run workflow w");
  const { jobs, code, log } = await act(team.repo, dispatchEvent(team.repo));
  expect([code, Object.keys(jobs)], log).toEqual([0, ["start", "conclude"]]);
  expect(team.posted("status")).toEqual([expect.stringContaining("succeeded")]);
});
