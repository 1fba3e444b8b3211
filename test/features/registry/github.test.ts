import { expect, test } from "vitest";
import { pullRequestEvent } from "../../support/github/events.ts";
import { runAction } from "../../support/github/job.ts";
import { startGitHub } from "../../support/github/server.ts";
import { scratchRepo } from "../../support/scratch.ts";
import { EMPTY_INDEX, greet, person, project, published, SETTINGS } from "./samples.ts";

const FILE = "workflows/greet.yaml";
const USES = { "baton.yaml": `${SETTINGS}registry: acme/flows\n` };
const inputs = { mode: "registry" };

async function start(files = {}, fields = {}) {
  const server = await startGitHub();
  const source = scratchRepo({ ...EMPTY_INDEX, ...files });
  const registry = server.addRepository("acme/flows", { from: source, ...fields });
  return {
    server,
    registry,
    source,
    as: (login, more) => person(server, login, { ...USES, ...more }),
    check: (pull) =>
      runAction(registry, { inputs, ...pullRequestEvent(registry, pull), permissions: { contents: "read" } }),
    job: (event) =>
      runAction(registry, { inputs, event, permissions: { contents: "write", issues: "write", statuses: "write" } }),
    entries: () => JSON.parse(registry.git("show", "main:community-index.json")).workflows,
    /** Throws on a conflict. */
    merge(pull) {
      registry.git("update-ref", "refs/heads/main", pullRequestEvent(registry, pull).ref);
      pull.state = "closed";
    },
  };
}

const GREET = published("greet", "1.0", { "greet.yaml": greet("1.0") });

test("a workflow is published from a fork, found, installed, run, rated and updated", async () => {
  const { server, registry, as, check, job, merge } = await start();
  const alice = as("alice", { [FILE]: greet("1.0", { word: "draft" }) });
  expect((await alice.baton("community", "publish", "greet")).code).toBe(2);
  expect(server.repositories.has("alice/flows")).toBe(false);
  await alice.baton("community", "publish", "greet", "-y");
  const again = await alice.write({ [FILE]: greet("1.0") }).baton("community", "publish", "greet", "-y", "--json");
  expect(again.json.pull_request).toMatchObject({ number: 1, updated: true });
  expect(registry.pulls.map(({ pull }) => pull.headRepo.fullName)).toEqual(["alice/flows"]);

  expect(await check(registry.pulls[0])).toMatchObject({ code: 0, summary: expect.stringContaining("echo hello") });
  merge(registry.pulls[0]);
  expect((await job("push")).code).toBe(0);

  const [bob, carol] = [as("bob"), as("carol")];
  expect((await bob.baton("community", "search", "问候", "--json")).json).toMatchObject([
    { name: "greet", owner: "alice", rating: null },
  ]);
  bob.git("init", "-q");
  await bob.commit().baton("community", "install", "greet", "-y");
  expect((await bob.baton("run", "greet", "--json")).json.steps.first.output).toBe("hello");
  await bob.baton("community", "rate", "greet", "1");
  await bob.baton("community", "rate", "greet", "5");
  await carol.baton("community", "rate", "greet", "2");
  expect((await alice.baton("community", "rate", "greet", "5")).stderr).toContain("you own greet");
  expect(registry.issue(2).reactions.map(({ content }) => content)).toEqual(["rocket", "heart", "confused"]);
  await job("schedule");
  expect((await as(undefined).baton("community", "list")).stdout).toContain("by alice · ★ 3.5 (2 ratings) · 1 install");

  // By now the fork is behind.
  await alice.write({ [FILE]: greet("1.1", { word: "hi" }) }).baton("community", "publish", "greet", "-y");
  expect((await check(registry.pulls[1])).code).toBe(0);
  merge(registry.pulls[1]);
  await job("push");
  bob.write({ [FILE]: greet("1.0", { last: "ciao" }) });
  expect((await bob.baton("community", "outdated")).stdout).toMatch(/greet: 1\.0 → 1\.1.*echo hello → echo hi/s);
  await bob.baton("community", "update", "-y");
  expect(bob.read(FILE)).toBe(greet("1.1", { word: "hi", last: "ciao" }));
  expect(JSON.parse(bob.read("baton.lock")).packages.greet).toMatchObject({ version: "1.1", registry: "acme/flows" });
  expect(registry.issues.filter(({ pull }) => !pull)).toHaveLength(1);
});

test("two pull requests that are open at once both merge, even while the index is being pushed", async () => {
  const { server, registry, as, check, job, merge, entries } = await start({}, { writers: ["bob"] });
  // A namesake that is no fork, and a fork that takes a moment.
  server.addRepository("alice/flows");
  server.fault(/alice\/flows-1\/info\/refs/, { status: 404 });
  for (const [login, name] of [
    ["alice", "greet"],
    ["bob", "wave"],
  ]) {
    await as(login, { [`workflows/${name}.yaml`]: greet("1.0", { name }) }).baton("community", "publish", name, "-y");
  }
  expect(registry.pulls.map(({ pull }) => pull.headRepo.fullName)).toEqual(["alice/flows-1", "acme/flows"]);
  merge(registry.pulls[0]);
  expect((await check(registry.pulls[1])).code).toBe(0);
  server.fault(/POST \/repos\/acme\/flows\/issues$/, { before: () => merge(registry.pulls[1]) });
  expect((await job("push")).code).toBe(0);
  expect(entries()).toMatchObject([
    { name: "greet", issue: 3 },
    { name: "wave", owner: "bob", issue: 4 },
  ]);
});

test("the check fails a changed version and another's entry, and runs nothing", async () => {
  const { registry, source, check } = await start(GREET);
  const submit = (user, files) => {
    source.git("checkout", "-qb", user, "main");
    return check(registry.receive(source.commit(files)).addPull({ user, head: user }));
  };
  const changed = await submit("alice", published("greet", "1.0", { "greet.yaml": greet("1.0", { word: "other" }) }));
  expect(changed).toMatchObject({ code: 1, annotations: [{ message: expect.stringContaining("never changes") }] });
  const taken = await submit("bob", published("greet", "2.0", { "greet.yaml": greet("2.0") }));
  expect(taken).toMatchObject({ code: 1, summary: expect.stringContaining("belongs to alice") });
  const files = {
    "wave.yaml": greet("1.0", { name: "wave", word: `x > ${source.path("ran")}` }),
    "wave.test.yaml": "cases: [{name: runs}]\n",
  };
  expect((await submit("carol", published("wave", "1.0", files, "carol"))).code).toBe(0);
  expect(source.has("ran")).toBe(false);
});

test("publish stops before it forks or pushes anything", async () => {
  const { server, as } = await start(GREET);
  const refusal = async (login, files) => (await as(login, files).baton("community", "publish", "greet", "-y")).stderr;
  expect(await refusal("alice", { [FILE]: greet("1.0") })).toContain("already published");
  expect(await refusal("bob", { [FILE]: greet("2.0") })).toContain("belongs to alice");
  expect(await refusal("alice", { [FILE]: greet("newest") })).toContain("cannot be put in order");
  const { token } = server.account("alice");
  const leak = await refusal("alice", { [FILE]: greet("2.0", { word: token }) });
  expect(leak).toContain("greet.yaml:8 holds the value of $GH_TOKEN");
  expect(leak).not.toContain(token);
  const failing = project({
    ...USES,
    [FILE]: greet("2.0"),
    "workflows/greet.test.yaml": "cases: [{name: fails, expect: {status: failed}}]\n",
  });
  const tested = await failing.baton("community", "publish", "greet", "-y", { env: server.env("alice") });
  expect(tested).toMatchObject({ code: 1, stderr: expect.stringContaining("1 of 1 test case failed") });
  expect([server.pushes, server.repositories.size]).toEqual([[], 1]);
});

test("250 reactions over three pages give each person's latest rating", async () => {
  const { server, registry, job, entries } = await start(GREET);
  registry.addIssue({ user: "mallory", body: "<!-- baton:entry/alice/greet -->\nNot the registry's own." });
  await job("push");
  const reactions = [];
  const react = (login, content, day) =>
    reactions.push({
      id: server.nextId(),
      user: login && server.account(login),
      content,
      createdAt: `2026-01-0${day}T00:00:00Z`,
    });
  const people = (from, to) => Array.from({ length: to - from }, (_, index) => `person${from + index}`);
  // 40 people end on 5 and 20 on 1, each after another rating that is listed later. 60 more give 4.
  for (const login of people(0, 40)) react(login, "heart", 2);
  for (const login of people(40, 60)) react(login, "-1", 2);
  for (const login of people(60, 120)) react(login, "+1", 1);
  for (const login of people(0, 60)) react(login, "eyes", 1);
  for (const login of people(0, 45)) react(login, "rocket", 3);
  for (const login of people(0, 17)) react(login, "laugh", 3);
  for (const login of [null, "ghost", "helper[bot]", "Alice"])
    for (const content of ["confused", "rocket"]) react(login, content, 3);
  expect(reactions).toHaveLength(250);
  registry.issue(2).reactions = reactions;

  await job("schedule");
  expect(entries()).toMatchObject([{ issue: 2, rating: 3.83, ratings: 120, installs: 45 }]);
  expect(server.requests.filter((request) => request.endsWith("/reactions"))).toHaveLength(3);
});

test("a private registry is read with the token; counting can fail or be turned off; an install can be a PR", async () => {
  const { server, registry, as, job } = await start(GREET, { private: true, writers: ["bob"] });
  await job("push");
  expect((await as("carol").baton("community", "list")).stderr).toContain("cannot fetch the registry acme/flows");

  server.fault(/reactions/, { status: 500 });
  const uncounted = await as("bob").baton("community", "install", "greet", "-y", { env: { GIT_CONFIG_COUNT: "0" } });
  expect(uncounted).toMatchObject({ code: 0, stderr: expect.stringContaining("was not counted") });

  const app = server.addRepository("bob/app", {
    from: project({ "baton.yaml": `${USES["baton.yaml"]}count_installs: false\n` }),
  });
  const bob = app.clone("bob").commit({ "unpushed.txt": "" }).write({ "staged.txt": "" });
  bob.git("add", "staged.txt");
  const state = () => [bob.git("status", "--short"), bob.git("for-each-ref", "refs/heads")];
  const before = state();
  expect((await bob.baton("community", "install", "greet", "--pr", "-y")).stdout).toContain("/bob/app/pull/1");
  expect(state()).toEqual(before);
  expect(app.git("diff", "--name-only", "main", "baton/install/greet").split("\n")).toEqual([
    ".github/workflows/baton-greet.yml",
    ".github/workflows/baton.yml",
    ".github/workflows/baton_check.yml",
    ".github/workflows/baton_sweep.yml",
    "baton.lock",
    FILE,
  ]);
  expect(app.pulls[0].body).toContain("echo hello");
  expect(registry.issue(1).reactions ?? []).toEqual([]);

  const theirs = app.git("commit-tree", "main^{tree}", "-p", "baton/install/greet", "-m", "A reviewer's change");
  app.git("update-ref", "refs/heads/baton/install/greet", theirs);
  expect((await bob.baton("community", "install", "greet", "--pr", "-y")).stderr).toContain("would be lost");
  expect(app.sha("baton/install/greet")).toBe(theirs);
});

test("the index reaches a branch that requires the check, and any other rule is named", async () => {
  const { registry, job, entries } = await start(GREET, { requiredCheck: "Someone else's check" });
  expect((await job("push")).annotations.at(-1).message).toMatch(/the rules of main keep the index out.*App/s);
  registry.requiredCheck = "Check a publication";
  const { code, log } = await job("push");
  expect([code, entries().map(({ name }) => name)], log).toEqual([0, ["greet"]]);
  expect(registry.git("branch", "--format=%(refname:short)")).toBe("main");
});
