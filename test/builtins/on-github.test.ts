// Built-ins that are turned on, through their compiled files and the action, on the stand-in for GitHub.
import { expect, test } from "vitest";
import { pullRequestEvent } from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";
import { DUMMY_KEY } from "../support/model-server.ts";
import { MENDED, SAMPLE, scriptedTeam } from "./sample.ts";

test("a bare /修复 on an issue opens a pull request that closes it", async () => {
  const { url, requests } = await scriptedTeam("openai");
  const settings = `backend: openai\nbackends: {openai: {base_url: "${url}/v1"}}\ninputs: {test_command: node --test}`;
  const team = await startTeam(SAMPLE, { settings, github: "builtins: [fix]" });
  Object.assign(team.repo.issue(1), { title: "sum 算错了", body: "2 + 3 gives -1" });

  await team.comment("alice", "/修复");
  const job = await team.runDispatched({ env: { OPENAI_API_KEY: DUMMY_KEY } });
  expect(job.outputs.status, job.log).toBe("success");
  expect(requests[0].prompt).toMatch(/\/修复.*"sum 算错了".*> 2 \+ 3 gives -1/s);
  const [{ body, pull }] = team.repo.pulls;
  expect([pull.base, team.repo.git("show", `${pull.head}:sum.js`)]).toEqual(["main", MENDED]);
  expect(body).toContain("\nCloses #1\n");
  expect(team.posted("status")[0]).toContain(`${team.repo.url}/pull/2`);
});

test("auto-code-review reads a new pull request's diff, and can post with no approval", async () => {
  const reviewer = `grep -q '^+new line' && echo '[{"file": "a.txt", "severity": "low", "summary": "It is new."}]'`;
  const backends = { script: { type: "command", command: reviewer } };
  const settings = `backend: script\nbackends: ${JSON.stringify(backends)}\ninputs: {confirm_review: false}`;
  const team = await startTeam({ "a.txt": "old line\n" }, { settings, github: "builtins: [auto-code-review]" });
  team.folder.git("switch", "-q", "-c", "change");
  team.repo.receive(team.folder.commit({ "a.txt": "new line\n" }));
  const pull = team.repo.addPull({ user: "alice", head: "change" });

  const actions = team.actionsRun("auto-code-review", pullRequestEvent(team.repo, pull));
  const first = await actions.job("start");
  expect(first.outputs.ready, first.log).toBe('["post"]');
  const last = await actions.job("post");
  expect(last.outputs.status, last.log).toBe("success");
  expect(team.posted("step")).toEqual([expect.stringMatching(/nothing serious found.*It is new\./s)]);
});

test("auto-monitor keeps what is down on origin, with the job's own token", async () => {
  const team = await startTeam({}, { github: "builtins: [auto-monitor]", compile: false });
  // The stand-in answers 404 for a repository that it does not have.
  const inputs = { monitor_urls: [`${team.server.url}/acme/nothing/info/refs`], monitor_wait: 0 };
  await team.push({ "baton.yaml": `inputs: ${JSON.stringify(inputs)}${team.folder.read("baton.yaml")}` });
  const probe = async () => {
    const actions = team.actionsRun("auto-monitor", { event: "schedule" });
    const { outputs, log } = await actions.job("start").finally(actions.end);
    return outputs.status === "failed" && log;
  };
  expect([await probe(), await probe()]).toEqual([
    expect.stringContaining("is down"),
    expect.stringContaining("is still down"),
  ]);
});
