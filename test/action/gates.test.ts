import { expect, test } from "vitest";
import { startTeam } from "../support/github/team.ts";

const RELEASE = `name: release
description: Build, ask, publish
steps:
  - id: build
    command: echo built > out.txt; mkdir cache; touch cache/x; echo v1 by @octocat
  - id: ok
    type: approve
    depends_on: [build]
    prompt: Ship {{build.output}}?
  - id: publish
    depends_on: [ok]
    command: test -z "$FLAKY"; echo published $(cat out.txt)
`;

/** The first job has run, and GitHub waits for bob's or alice's review. */
async function atGate({ workflow = RELEASE, environment, ...options } = {}) {
  const team = await startTeam({ "workflows/release.yaml": workflow, ".gitignore": "cache\n" }, options);
  team.repo.environments.set("approval", { reviewers: ["alice", "bob"], ...environment });
  const actions = team.actionsRun("release");
  const first = await actions.job("start");
  expect(first.outputs, first.log).toMatchObject({ status: "paused", ready: '["ok"]' });
  actions.run.waiting.push("approval");
  const review = (...args) => team.repo.review(actions.run, "approval", ...args);
  const expectShut = async (why) => {
    const gate = await actions.job("ok");
    expect(gate.annotations.at(-1).message).toContain(why);
    expect([gate.code, gate.outputs.ready]).toEqual([1, undefined]);
    expect(team.acted()).not.toContain("publish");
  };
  return { team, actions, first, review, expectShut };
}

const APPROVAL = [
  { type: "decided", wait: "ok@1", choice: "approve", by: { name: "bob", via: "environment" } },
  { type: "finished", key: "ok", status: "success", answer: "" },
];

test("the reviewer is shown the work, the journal says who approved, and a re-run goes on from a failed step", async () => {
  const { team, actions, first, review } = await atGate();
  for (const shown of ["Ship v1 by @\u200boctocat?", "+built", "```mermaid", "`cache/`", "Budget:"]) {
    expect(first.summary).toContain(shown);
  }
  review("bob", "approved", "looks right");
  expect(await actions.job("ok", { env: { FLAKY: "1" } })).toMatchObject({ code: 1, outputs: { status: "failed" } });
  actions.run.attempt++;
  const gate = await actions.job("ok");
  expect(team.acted()).toEqual(["build", "publish", "publish"]);
  expect(gate.outputs.status, gate.log).toBe("success");
  expect(gate.log).toContain("[publish] published built");
  const by = { name: "bob", via: "environment" };
  expect(team.events().find(({ type }) => type === "decided")).toMatchObject({ by, text: "looks right" });
  expect([team.posted(), team.refs("queues")]).toEqual([[], []]);
});

test("a gate stays shut for the person who asked, whoever else approved", async () => {
  const { team, actions, review, expectShut } = await atGate({ environment: { preventSelfReview: true } });
  team.repo.review(actions.run, "another-environment", "bob");
  review("alice");
  // Nothing says which of the two started the job: this one may be from an earlier attempt.
  review("bob");
  await expectShut("alice asked for this run");
  expect(team.state().status).toBe("paused");
});

test("an earlier approval does not count for a gate that an admin bypassed in a re-run", async () => {
  const { actions, review, expectShut } = await atGate();
  review("bob");
  actions.run.attempt++;
  review("alice", "skipped");
  await expectShut('an admin bypassed the reviewers of "approval"');
});

test("an approval that is only in the journal opens no gate, and a resume asks again", async () => {
  const { team, actions, expectShut } = await atGate();
  team.forge((events) => [...events, ...APPROVAL]);
  await expectShut("nobody approved");
  actions.end();
  const resumed = team.actionsRun("release", { payload: { inputs: { "baton-run": team.state().run } } });
  expect((await resumed.job("start")).outputs.ready).toBe('["ok"]');
  expect(team.acted()).toEqual(["build"]);
  team.repo.review(resumed.run, "approval", "alice");
  expect((await resumed.job("ok")).outputs.status).toBe("success");
  expect(team.state().marks["github/gates"]).toMatchObject([{ step: "ok", reviewer: "alice" }]);
});

test("no change to the journal after the review opens the gate", async () => {
  const { team, review, expectShut } = await atGate();
  review("bob");
  const [ref] = team.refs();
  const reviewed = team.repo.sha(ref);
  for (const [edit, why] of [
    [
      (events) => (events.find(({ type }) => type === "returned").result.output = "v2"),
      "changed since they were shown",
    ],
    [([start]) => (start.origin.by.name = "carol"), "changed since they were shown"],
    [
      ([start]) => (start.pin = start.pin.replace("echo published", "echo stolen")),
      "is not in the history of refs/heads/main",
    ],
  ]) {
    team.forge((events) => edit(events) && events);
    await expectShut(why);
    team.repo.git("update-ref", ref, reviewed);
  }
});

test("a job after a gate's job does nothing unless that job passed the gate", async () => {
  const workflow = `${RELEASE}  - {id: deploy, depends_on: [publish], job: later, command: echo deployed}\n`;
  const { team, actions } = await atGate({ workflow });
  const skipped = { type: "finished", key: "ok", status: "skipped", skip: "when" };
  team.forge((events) => [...events, skipped, { type: "finished", key: "publish", status: "success" }]);
  const later = await actions.job("later");
  expect(later.annotations.at(-1).message).toContain("this Actions run has not passed it");
  expect(team.acted()).toEqual(["build"]);
});

test("work beside a gate neither waits for it nor changes what was reviewed", async () => {
  const workflow = `${RELEASE}  - {id: docs, depends_on: [build], job: docs, command: echo changed > out.txt}\n`;
  const team = await startTeam({ "workflows/release.yaml": workflow });
  team.repo.environments.set("approval", { reviewers: ["bob"] });
  const actions = team.actionsRun("release");
  expect(JSON.parse((await actions.job("start")).outputs.ready).sort()).toEqual(["docs", "ok"]);
  expect((await actions.job("docs")).outputs.status).toBe("paused");
  team.repo.review(actions.run, "approval", "bob");
  const gate = await actions.job("ok");
  expect(gate.log).toContain("[publish] published built");
  expect(gate.outputs.status).toBe("success");
});

test("a comment is sent to the review, and an abort withdraws it", async () => {
  const { team, actions, first, review, expectShut } = await atGate();
  await team.comment("bob", `/baton approve ${first.outputs.run}`);
  expect(team.posted("reply")[0]).toContain(`[Review it here](${team.repo.url}/actions/runs/${actions.run.id})`);
  expect(team.state().status).toBe("paused");
  await team.comment("bob", `/baton abort ${first.outputs.run} not today`);
  expect(actions.run.conclusion).toBe("cancelled");
  review("bob");
  await expectShut("bob aborted the run: not today");
});

test("`baton approve` submits the review with the person's own token", async () => {
  const { team, actions, first } = await atGate({ environment: { reviewers: ["bob"] } });
  const refused = await team.repo.clone("alice").baton("approve", first.outputs.run);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("not a required reviewer")]);
  const approved = await team.repo.clone("bob").baton("approve", first.outputs.run, "--json");
  expect(approved.json.run, approved.stderr).toBe(first.outputs.run);
  expect(actions.run.approvals).toMatchObject([{ user: { login: "bob" }, state: "approved" }]);
  expect(team.acted()).toEqual(["build"]);
});

test("with --take-over the run goes on locally, and a runner does not count that approval", async () => {
  const { team, actions, first } = await atGate();
  const local = await team.repo
    .clone("bob")
    .baton("approve", first.outputs.run, "--take-over", { env: { FLAKY: "1" } });
  expect(local.code, local.stderr).toBe(1);
  expect([actions.run.approvals, team.acted()]).toEqual([[], ["build", "publish"]]);
  actions.end();
  const resumed = team.actionsRun("release", { payload: { inputs: { "baton-run": first.outputs.run } } });
  expect((await resumed.job("start")).outputs.ready).toBe('["ok"]');
  expect((await resumed.job("ok")).annotations.at(-1).message).toContain("nobody approved");
});

test("a gate that its `when` skips asks nobody, and the job after it goes on", async () => {
  const workflow = RELEASE.replace("type: approve", "type: approve\n    when: \"{{build.output}} == 'v2'\"").replace(
    "depends_on: [ok]",
    "depends_on: [ok]\n    run_if: not_failed",
  );
  const team = await startTeam({ "workflows/release.yaml": workflow });
  const actions = team.actionsRun("release");
  expect((await actions.job("start")).outputs.ready).toBe('["publish"]');
  expect((await actions.job("publish")).outputs.status).toBe("success");
});

test("a resume at the second gate asks at the first again, and withdraws the older request", async () => {
  const inner = "name: inner\ndescription: Ask\nsteps: [{id: again, type: approve, environment: second}]\n";
  const workflow = `${RELEASE.replace("type: approve", "type: approve\n    environment: approval")}  - {id: more, type: workflow, uses: ./parts/inner.yaml, depends_on: [publish]}\n`;
  const team = await startTeam({ "workflows/release.yaml": workflow, "workflows/parts/inner.yaml": inner });
  for (const name of ["approval", "second"]) team.repo.environments.set(name, { reviewers: ["bob"] });
  const toSecondGate = async (actions) => {
    expect((await actions.job("start")).outputs.ready).toBe('["ok"]');
    team.repo.review(actions.run, "approval", "bob");
    const gate = await actions.job("ok");
    expect(gate.outputs.ready, gate.log).toBe('["again"]');
    return actions;
  };
  const older = await toSecondGate(team.actionsRun("release"));
  const newer = await toSecondGate(
    team.actionsRun("release", { payload: { inputs: { "baton-run": team.state().run } } }),
  );
  expect(older.run.conclusion).toBe("cancelled");
  older.ended.again = { result: "cancelled", outputs: {} };
  await older.job("conclude");
  team.repo.review(newer.run, "second", "bob");
  expect((await newer.job("again")).outputs.status).toBe("success");
  expect(team.acted()).toEqual(["build", "publish"]);
});

test("a rejection of one gate shuts the gate beside it, and a shared environment is warned of", async () => {
  const beside = "  - {id: legal, type: approve, depends_on: [build], environment: Legal}\n";
  const workflow = RELEASE.replace("type: approve", "type: approve\n    environment: approval") + beside;
  const team = await startTeam({ "workflows/release.yaml": workflow });
  team.repo.environments.set("approval", { reviewers: ["bob"] });
  const actions = team.actionsRun("release");
  await actions.job("start");
  team.repo.review(actions.run, "Legal", "alice", "rejected");
  team.repo.review(actions.run, "approval", "bob");
  expect((await actions.job("ok")).annotations.at(-1).message).toContain("alice rejected legal");
  expect(team.acted()).toEqual(["build"]);

  const shared = team.folder.write({ "workflows/release.yaml": workflow.replace("Legal", "Approval") });
  expect((await shared.baton("compile", "--json")).json.diagnostics).toMatchObject([{ code: "shared-environment" }]);
});

test("short secrets, which make GitHub drop outputs, do not cut a gate off from the job before it", async () => {
  const workflow = RELEASE.replace("- id: build", "- id: build\n    secrets: [DIGITS, WORD, LIST]");
  const team = await startTeam({ "workflows/release.yaml": workflow });
  team.repo.environments.set("approval", { reviewers: ["bob"] });
  const actions = team.actionsRun("release");
  await actions.job("start", { env: { DIGITS: [..."0123456789"].join("\n"), WORD: "ok", LIST: '[\n  "a key"\n]' } });
  const { run, ready } = actions.ended.start.outputs;
  expect([run, ready]).toEqual([undefined, '"OK"']);
  team.repo.review(actions.run, "approval", "bob");
  const gate = await actions.job("ok");
  expect(gate.outputs.status, gate.log).toBe("success");
});

test("one review does not pass two gates in a row that have the same environment", async () => {
  const again = "  - {id: again, type: approve, depends_on: [publish], environment: approval}\n";
  const workflow = RELEASE.replace("type: approve", "type: approve\n    environment: approval") + again;
  const { actions, review } = await atGate({ workflow });
  review("bob");
  await actions.job("ok");
  expect((await actions.job("again")).annotations.at(-1).message).toContain("was for an earlier gate");
  review("bob");
  actions.run.attempt++;
  expect((await actions.job("again")).outputs.status).toBe("success");
});
