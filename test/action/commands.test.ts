import { expect, test } from "vitest";
import { commentEvent, dispatchEvent } from "../support/github/events.ts";
import { runAction } from "../support/github/job.ts";
import { startTeam } from "../support/github/team.ts";
import { startWebhook } from "../support/webhook.ts";

const ASK = `name: ask
description: Ask which colour to paint a page
trigger: {type: command, command: /paint}
inputs: [{name: what, required: true}]
outputs: [{name: result, value: "{{paint.output}}"}]
steps:
  - {id: look, command: "echo {{what}}"}
  - {id: colour, type: user_input, depends_on: [look], prompt: "Which colour for {{look.output}}?", options: [red, blue], timeout: 3600}
  - {id: paint, depends_on: [colour], command: "echo {{what}} is {{colour.output}}"}
`;

/** Puts a job's clock forward. */
const hoursLater = (hours) => ({
  NODE_OPTIONS: `--import=data:text/javascript,Date.now=((now)=>()=>now()+${hours * 3_600_000})(Date.now)`,
});

async function parked(workflow = ASK, options = {}) {
  const team = await startTeam({ "workflows/ask.yaml": workflow }, options);
  const heard = await team.comment("alice", "/paint the door");
  const job = await team.runDispatched({ env: options.env });
  expect([job.code, job.outputs.status], heard.log + job.log).toEqual([0, "paused"]);
  return { team, job };
}

test("a run parks on its issue, and an answer by comment finishes it with no step repeated", async () => {
  const { team, job } = await parked();
  expect(job.annotations).toMatchObject([{ command: "warning", message: expect.stringContaining("colour") }]);
  expect(team.repo.comments[0].reactions).toEqual(["eyes"]);
  expect(team.posted("status")[0]).toMatch(/@alice.*Which colour for the door\?.*\/baton answer red \| blue/s);

  await team.comment("bob", "/baton answer green");
  expect(team.posted("reply")[0]).toContain("Answer one of: red, blue");
  await team.comment("mallory", "/baton answer red");
  expect(team.posted("refused")).toEqual([expect.stringContaining("mallory has no write access")]);
  expect([team.repo.dispatches, team.refs().length]).toEqual([[], 1]);

  await team.comment("bob", "/baton answer Blue");
  const last = await team.runDispatched();
  expect(JSON.parse(last.outputs.outputs)).toEqual({ result: "the door is blue" });
  expect(team.acted()).toEqual(["look", "paint"]);
  expect(team.posted("status")).toEqual([expect.stringMatching(/succeeded.*answer by bob/s)]);
});

test("a repeated delivery continues the same run, and the sweep sends a lost dispatch again", async () => {
  const team = await startTeam({ "workflows/ask.yaml": ASK });
  const start = commentEvent(team.repo, 1, "alice", "/paint it");
  await team.listen(start);
  await team.listen(start);
  expect(team.refs()).toEqual([`refs/baton/runs/ask/gh-c${start.payload.comment.id}`]);
  team.repo.dispatches.length = 0;
  await team.sweep();
  await team.runDispatched();
  await team.sweep();
  expect(team.repo.dispatches).toEqual([]);

  const answer = commentEvent(team.repo, 1, "alice", "/baton answer red");
  await team.listen(answer);
  await team.listen(answer);
  expect([team.events().filter(({ type }) => type === "decided").length, team.posted("reply")]).toEqual([1, []]);
});

test("the sweep stops dispatching a run that no job takes up", async () => {
  const team = await startTeam({ "workflows/ask.yaml": ASK });
  await team.comment("alice", "/paint it");
  team.forge((events) => [...events, { type: "marked", name: "github/resent", value: 2 }]);
  for (const _ of [1, 2]) await team.sweep();
  expect(team.repo.dispatches).toHaveLength(2);
  expect(team.posted("status")[0]).toContain("no job finished");
});

test.each([
  ["aborts the run", "", "aborted", 0],
  ["goes on without an answer that may be skipped", ", on_timeout: skip", "running", 1],
])("at a deadline the sweep %s", async (_, policy, status, dispatches) => {
  const { team } = await parked(ASK.replace("timeout: 3600", `timeout: 3600${policy}`));
  const swept = await team.sweep(hoursLater(2));
  expect([swept.code, team.state().status, team.repo.dispatches.length], swept.log).toEqual([0, status, dispatches]);
});

test("the sweep goes on with a run whose skipped question is followed at once by a gate", async () => {
  const gate = "  - {id: ok, type: approve, environment: production, depends_on: [colour]}\n";
  const { team } = await parked(ASK.replace("timeout: 3600", "timeout: 3600, on_timeout: skip") + gate);
  await team.sweep(hoursLater(2));
  expect(team.repo.dispatches).toHaveLength(1);
});

test("every comment that is meant for Baton gets an answer, and no other does", async () => {
  const broken = "name: broken\ntrigger: {type: command, command: /break}\nsteps: [{id: a, comand: x}]\n";
  const team = await startTeam({ "workflows/ask.yaml": ASK });
  team.repo.receive(team.folder.commit({ "workflows/broken.yaml": broken }));
  for (const [body, reply] of [
    ["/assign me", undefined],
    ["/baton", "`/paint`"],
    ["/baton aprove", "Did you mean `/baton approve`?"],
    ["/baton approve", "no run reports here"],
    ["/baton which colour should I paint this page", "Nothing was started"],
    ["/paint", 'needs its input "what"'],
    ["/break", "workflows/broken.yaml has"],
  ]) {
    const before = team.posted().length;
    expect((await team.comment("alice", body)).code).toBe(0);
    expect(team.posted().slice(before), body).toEqual(reply ? [expect.stringContaining(reply)] : []);
  }
  expect([team.refs(), team.repo.dispatches]).toEqual([[], []]);
});

test("`allow: anyone` lets an outsider start a run, but not decide on it", async () => {
  const team = await startTeam({ "workflows/ask.yaml": ASK.replace("/paint}", "/paint, allow: anyone}") });
  await team.comment("mallory", "/paint it");
  await team.comment("mallory", "/baton abort");
  expect([team.state().status, team.repo.dispatches.length]).toEqual(["running", 1]);
});

test("with several runs on an issue, a decision must name one", async () => {
  const { team, job } = await parked();
  await team.comment("bob", "/paint the wall");
  await team.comment("bob", "/baton abort");
  expect(team.posted("reply")[0]).toContain("several runs are open here");
  await team.comment("bob", `/baton reject ${job.outputs.run} wrong door`);
  expect(team.posted("status")).toEqual([
    expect.stringContaining("bob rejected colour: wrong door"),
    expect.stringContaining("running"),
  ]);
});

test("a command on a pull request works on its head", async () => {
  const workflow = ASK.replace('"echo {{what}}"', '"echo {{pr.number}} {{pr.base}} {{pr.head}} $(cat new.txt)"');
  const team = await startTeam({ "workflows/ask.yaml": workflow });
  team.folder.git("checkout", "-q", "-b", "topic");
  team.repo.receive(team.folder.commit({ "new.txt": "fresh" }));
  await team.comment("alice", "/paint it", team.repo.addPull({ user: "alice", head: "topic" }).number);
  expect((await team.runDispatched()).log).toContain("[look] 2 main topic fresh");
});

test("a run keeps its workflow through an edit, and asks to adopt one that changes the jobs", async () => {
  const { team } = await parked(ASK.replace('"echo {{what}} is', '"false; echo {{what}} is'));
  await team.push({ "workflows/ask.yaml": ASK });
  await team.comment("alice", "/baton answer red");
  expect((await team.runDispatched()).outputs.status).toBe("failed");

  await team.push({ "workflows/ask.yaml": ASK.replace("{id: paint,", "{id: paint, secrets: [BRUSH],") });
  await team.comment("alice", "/baton resume");
  expect(await team.runDispatched()).toMatchObject({ code: 0, outputs: { status: "paused" } });
  expect(team.posted("status")[0]).toContain("--adopt");
  await team.comment("alice", "/baton resume --adopt");
  const last = await team.runDispatched();
  expect(last.outputs.status, last.log).toBe("success");
  expect(team.acted()).toEqual(["look", "paint", "paint"]);
});

const TWO_APPROVALS = `name: ship
description: Ask twice
steps:
  - {id: first, type: approve}
  - {id: second, type: approve, depends_on: [first]}
  - {id: ship, depends_on: [second], command: echo shipped}
`;

test("`approvals: comment` asks on a new issue, and one approval passes one gate", async () => {
  const github = "approvals: comment, prevent_self_review: true";
  const team = await startTeam({ "workflows/ship.yaml": TWO_APPROVALS }, { github });
  const actions = team.actionsRun("ship");
  expect((await actions.job("start")).outputs).toMatchObject({ status: "paused", ready: "[]" });
  actions.end();
  await team.comment("alice", "/baton approve", 2);
  expect(team.posted("reply")[0]).toContain("may not approve it too");

  const twice = commentEvent(team.repo, 2, "bob", "/baton approve");
  twice.payload.comment.created_at = new Date(Date.now() - 1000).toISOString();
  await team.comment("bob", "/baton approve", 2);
  await team.listen(twice);
  expect(team.posted("reply")[1]).toContain("second began to wait after that was written");
  await team.comment("bob", "/baton approve second", 2);
  expect((await team.runDispatched()).outputs.status).toBe("success");
  expect(team.repo.issue(2)).toMatchObject({ state: "closed", title: expect.stringContaining("ship") });
});

test("one hand-written job runs a whole workflow and parks at its gates, also on a runner that keeps its checkout", async () => {
  const mine = "on:\n  workflow_dispatch:\n    inputs:\n      baton-run: {}\n";
  const workflow = TWO_APPROVALS.replace(/.*id: second.*\n/, "").replace("[second]", "[first]");
  const team = await startTeam(
    { "workflows/ship.yaml": workflow, ".github/workflows/mine.yml": mine },
    { compile: false },
  );
  const inputs = { workflow: "ship" };
  const first = await runAction(team.repo, { event: "push", file: "mine.yml", inputs });
  expect([first.code, first.outputs.status], first.log).toEqual([1, "paused"]);
  expect(first.annotations.at(-1).message).toContain("This commit has not passed yet");
  await team.comment("bob", "/baton approve", 2);
  const second = await runAction(team.repo, { ...dispatchEvent(team.repo), inputs, workspace: first.workspace });
  expect(second.outputs).toMatchObject({ run: first.outputs.run, status: "success" });
});

test("a spent budget parks the run, and a comment raises it", async () => {
  const workflow = `name: ask
description: Two calls
trigger: {type: command, command: /paint}
resources: {max_api_calls: 1}
steps: [{id: a, prompt: one}, {id: b, prompt: two, depends_on: [a]}]
`;
  const { team } = await parked(workflow, { settings: "backend: s\nbackends: {s: {type: command, command: echo hi}}" });
  await team.comment("alice", /`(\/baton resume --max-api-calls \d+)`/.exec(team.posted("status")[0])[1]);
  expect((await team.runDispatched()).outputs.status).toBe("success");
});

test("notices reach people once, and one that fails is a warning", async () => {
  const [chat, broken] = [await startWebhook(), await startWebhook({ status: 500 })];
  const settings = "webhooks: {chat: {url_env: CHAT, format: slack}, broken: {url_env: BROKEN}}";
  const env = { CHAT: chat.url, BROKEN: broken.url };
  const workflow = ASK.replace("timeout: 3600", 'timeout: 3600, notify: ["@bob", chat, broken]')
    .replace('"echo {{what}} is', '"false; echo {{what}} is')
    .concat("error_handling: {notify: true}\n");
  const { team, job } = await parked(workflow, { settings, env });
  expect(job.annotations[0]).toMatchObject({ command: "warning", message: "Could not notify broken: it answered 500" });
  await team.comment("alice", "/baton resume");
  await team.runDispatched({ env });
  expect(chat.received).toEqual([{ text: expect.stringContaining("Which colour for the door?") }]);
  await team.comment("alice", "/baton answer red");
  await team.runDispatched({ env });
  expect(team.posted("notice")).toEqual([
    expect.stringMatching(/@bob .* waits/),
    expect.stringMatching(/@alice .* failed at paint/),
  ]);
});

test("the sweep removes old ended runs, except a workflow's newest twenty", async () => {
  const team = await startTeam({
    "workflows/w.yaml": "name: w\ndescription: A test\nsteps: [{id: a, command: 'true'}]\n",
  });
  await team.actionsRun("w").job("start");
  const [ref] = team.refs();
  for (let copy = 0; copy < 21; copy++) team.repo.git("update-ref", `${ref}${copy}`, ref);
  await team.sweep();
  expect(team.refs()).toHaveLength(22);
  await team.sweep(hoursLater(31 * 24));
  expect(team.refs()).toHaveLength(20);
});

test("the status comment lists the workflow's own steps, and of those inside only the latest that need a look", async () => {
  const workflow = `name: ask
description: A test
trigger: /paint
steps:
  - id: rounds
    type: loop
    max_iterations: 3
    steps:
      - {id: detect, name: Run detect, command: "true"}
      - {id: mend, name: Mend it, prompt: Mend}
      - {id: check, type: gate, command: "false"}
`;
  const team = await startTeam(
    { "workflows/ask.yaml": workflow },
    { settings: "backend: s\nbackends: {s: {type: command, command: date +%N}}" },
  );
  await team.comment("alice", "/paint");
  const { summary } = await team.runDispatched();
  const rows = [...team.posted("status")[0].matchAll(/^\| (.+?) \|/gm)].map(([, label]) => label);
  expect(rows.slice(-3)).toEqual(["`rounds`", "Mend it, round 3", "`check`, round 3"]);
  expect([team.posted("status")[0], summary].map((text) => text.includes("detect"))).toEqual([false, true]);
});
