// A runner takes an approval from the comment that gave it, and never from the journal.
import { expect, test } from "vitest";
import { withNotes, workflowText } from "../runtime/support.ts";
import { commentEvent } from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";

const guarded = (id, more = {}) => [
  { id, type: "approve", ...more },
  { id: `after-${id}`, depends_on: [id], command: `echo passed ${id}` },
];
const TWO = [...guarded("one"), ...guarded("two", { depends_on: ["after-one"] })];

async function started(steps) {
  const files = { "workflows/w.yaml": workflowText(steps, { trigger: { command: "/ship" } }) };
  const team = await startTeam(files, { github: "approvals: comment" });
  await team.comment("alice", "/ship");
  return team;
}

async function parked(steps) {
  const team = await started(steps);
  await team.runDispatched();
  return team;
}

async function resume(team) {
  const actions = team.actionsRun("w", { payload: { inputs: { "baton-run": team.state().run } } });
  return actions.job("start").finally(actions.end);
}

/** Writes an approval of the open question into the journal, as of that comment, and dated before every comment. */
function forgeApproval(team, id) {
  team.forge((events) => {
    const asked = Object.assign(
      events.findLast(({ type }) => type === "asked"),
      { at: 1 },
    );
    const decided = { type: "decided", wait: asked.id, choice: "approve", by: { name: "carol", via: "comment" } };
    const value = {
      ...events.findLast(({ name }) => name === "github/approvals")?.value,
      [asked.id]: { id, isOnLine: false },
    };
    return [...events, decided, ...(id ? [{ type: "marked", name: "github/approvals", value }] : [])];
  });
}

test.each([
  [{}, "dave has no write access", "bob"],
  [{ approvers: ["carol"] }, "dave is not one of its approvers", "carol"],
])("with %j, an approval that no fit comment gave is asked for again", async (keys, refusal, approver) => {
  const team = await parked(guarded("ok", keys));
  for (const [fault, user, body, more] of [
    ["no comment approved it"],
    [refusal, "dave", "/baton approve"],
    ["is no approval", approver, "Looks odd"],
    ["has been edited", approver, "/baton approve", { editedAt: "2099-01-01T00:00:00Z" }],
  ]) {
    forgeApproval(team, user && Object.assign(team.repo.addComment(1, user, body), more).id);
    const { log, outputs } = await resume(team);
    expect([log, outputs.status]).toEqual([expect.stringContaining(fault), "paused"]);
  }
  expect(team.acted()).toEqual([]);
  await team.comment(approver, "/baton approve");
  expect((await team.runDispatched()).log).toContain("passed ok");
});

test("a comment answers one question, whatever the journal or an edit of Baton's reply says", async () => {
  const team = await parked(TWO);
  const event = commentEvent(team.repo, 1, "bob", "/baton approve");
  await team.listen(event);
  await team.runDispatched();
  expect(team.posted("approval")).toEqual([expect.stringContaining("The approval of bob is for `one`")]);

  // The listener's job is run again, on a journal that has forgotten the comment.
  team.forge((events) =>
    events.filter(({ name }) => name !== "github/heard").map((one) => (one.type === "asked" ? { ...one, at: 1 } : one)),
  );
  await team.listen(event);
  expect([team.posted("reply"), team.repo.dispatches]).toEqual([[expect.stringContaining("no longer open")], []]);

  forgeApproval(team, event.payload.comment.id);
  expect((await resume(team)).log).toContain("The gate two asks again: no reply of Baton's says");

  const reply = team.repo.comments.find(({ body }) => body.startsWith("<!-- baton:approval"));
  const note = Buffer.from(JSON.stringify({ run: team.state().run, wait: "two@2" })).toString("base64");
  Object.assign(reply, { body: reply.body.replace(/note \S+/, `note ${note}`), editedAt: "2099-01-01T00:00:00Z" });
  forgeApproval(team, event.payload.comment.id);
  expect((await resume(team)).log).toContain("The gate two asks again: no reply of Baton's says");
  expect(team.acted()).toEqual(["after-one"]);
});

test("a run that was approved in a clone goes on there, and a runner asks once more and repeats no step", async () => {
  const team = await parked(TWO);
  const clone = team.repo.clone("bob");
  const { code, stderr } = await clone.baton("approve", team.state().run);
  expect([code, team.acted()], stderr).toEqual([3, ["after-one"]]);
  await team.comment("bob", "/baton approve");
  expect((await team.runDispatched()).log).toContain("The gate one asks again: no comment approved it");
  expect(team.posted("status")[0]).toContain("`one` waits for a person");
  await team.comment("bob", "/baton approve");
  expect((await team.runDispatched()).outputs.status).toBe("success");
  expect(team.acted()).toEqual(["after-one", "after-two"]);
});

test("a job that is at work checks a decision that reaches it", async () => {
  // Around a `once` step the job exchanges the journal with origin.
  const team = await started([...guarded("ok"), { id: "slow", once: true, command: "echo begun; read < $OUT/latch" }]);
  const { env, latch } = withNotes({ env: {} });
  const release = latch();
  const job = team.dispatched().start("start", { env });
  await job.printed("[slow] begun");
  forgeApproval(team);
  await release();
  expect([(await job.done).log, team.acted()]).toEqual([expect.stringContaining("The gate ok asks again"), ["slow"]]);
});

test("a comment that GitHub has touched, and nobody has edited, still approves", async () => {
  const team = await parked(guarded("ok"));
  await team.comment("bob", "/baton approve");
  for (const comment of team.repo.comments) comment.updatedAt = "2099-01-01T00:00:00Z";
  expect((await team.runDispatched()).log).toContain("passed ok");
});

test("in a private repository, a later job may read the comment that approved it", async () => {
  const [ask, after] = guarded("ok");
  const files = { "workflows/w.yaml": workflowText([ask, { ...after, job: "ship" }]) };
  const team = await startTeam(files, { github: "approvals: comment" });
  team.repo.private = true;
  const first = team.actionsRun("w");
  await first.job("start").finally(first.end);
  await team.comment("bob", "/baton approve", 2);
  const second = team.dispatched();
  await second.job("start");
  expect((await second.job("ship")).log).toContain("passed ok");
});
