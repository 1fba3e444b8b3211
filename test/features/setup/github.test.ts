import { expect, test } from "vitest";
import { startGitHub } from "../../support/github/server.ts";
import { scratchRepo } from "../../support/scratch.ts";

const DEPLOY = `name: deploy
description: Two gates
steps:
  - {id: build, command: make, secrets: [CACHE_KEY]}
  - {id: stage, type: approve, environment: staging, depends_on: [build]}
  - {id: ship, type: approve, environment: production, depends_on: [stage]}
  - {id: publish, command: make ship, secrets: [SHIP_KEY], depends_on: [ship]}
  - {id: propose, type: open_pr, title: Shipped, depends_on: [publish]}
`;

async function project(fields) {
  const server = await startGitHub();
  const settings = "github: {action: acme/baton@v1, prevent_self_review: true}\n";
  const folder = scratchRepo({ "baton.yaml": settings, "workflows/deploy.yaml": DEPLOY });
  const repo = server.addRepository("acme/app", { from: folder, writers: ["bob"], ...fields });
  return { folder, repo, server, as: (login, ...args) => folder.baton(...args, { env: server.env(login) }) };
}

test("init gives reviewers only when asked to by an admin, and only where there are none", async () => {
  const { repo, as } = await project();
  repo.environments.set("staging", { reviewers: ["carol"] });
  expect((await as("acme", "init")).stdout).toContain("baton init --reviewer LOGIN");
  expect((await as("bob", "init", "--reviewer", "bob")).stderr).toContain("only an admin");
  expect((await as("acme", "init", "--reviewer", "nobody")).stderr).toContain('knows no user "nobody"');
  expect(repo.environments.has("production")).toBe(false);

  expect((await as("acme", "init", "--reviewer", "@bob", "--json")).json.environments).toEqual(["production"]);
  expect(Object.fromEntries(repo.environments)).toEqual({
    staging: { reviewers: ["carol"] },
    production: { reviewers: ["bob"], preventSelfReview: true },
  });
});

test("init --yes makes the admin the reviewer, allows pull requests, and sends no key", async () => {
  const { folder, repo, server } = await project({ actionsMayOpenPulls: false });
  const env = { ...server.env("acme"), ANTHROPIC_API_KEY: "dummy-key", SHIP_KEY: " shipping\n" };
  const { code, stdout } = await folder.baton("init", "--yes", "--builtin", "fix", { env });
  expect([code, repo.environments.get("staging").reviewers, repo.actionsMayOpenPulls, repo.secrets]).toEqual([
    0,
    ["acme"],
    true,
    {},
  ]);
  expect(stdout).toMatch(/baton doctor:[\s\S]*deploy needs SHIP_KEY[\s\S]*CI on Baton's pull requests[\s\S]*\/fix/);

  const slip = await folder.baton("init", "--secret", "dummy-key", { env });
  expect([slip.code, slip.stderr.includes("dummy-key")]).toEqual([2, false]);
  await folder.baton("init", "--secret", "ANTHROPIC_API_KEY", "--secret", "SHIP_KEY", { env });
  expect(repo.secrets).toEqual({ ANTHROPIC_API_KEY: "dummy-key", SHIP_KEY: "shipping" });
});

test("init turns to comment approvals on a plan with no required reviewers", async () => {
  const { folder, as } = await project({ private: true });
  const { code, stdout } = await as("acme", "init", "--reviewer", "bob");
  expect([code, stdout]).toEqual([0, expect.stringContaining("approvals are by comment")]);
  expect(stdout).not.toContain("its gate stays shut");
  expect(folder.read("baton.yaml")).toContain("approvals: comment");
  expect(folder.read(".github/workflows/baton-deploy.yml")).not.toContain("environment:");
  expect((await folder.baton("compile", "--check")).code).toBe(0);
});

test("doctor finds stale files, open environments, missing secrets and the pull request setting", async () => {
  const { folder, repo, as } = await project({ actionsMayOpenPulls: false });
  const findings = async (login) =>
    (await as(login, "doctor", "--json")).json.checks
      .filter(({ area, status }) => area === "GitHub" && status !== "ok")
      .map(({ status, name, message }) => `${status} ${name}: ${message}`);
  await folder.baton("compile");
  folder.write({ "workflows/deploy.yaml": `${DEPLOY}trigger: {event: push}\n` });
  // An environment's secret does not reach the job before its gate.
  repo.environments.set("production", { secrets: { SHIP_KEY: "x", CACHE_KEY: "x" } });
  expect(await findings("acme")).toEqual([
    "error compiled files: .github/workflows/baton-deploy.yml is stale: it no longer matches workflows/deploy.yaml",
    "error environments: staging does not exist, so its gate stays shut",
    "error environments: production has no required reviewers, so its gate stays shut",
    "error secrets: deploy needs CACHE_KEY, which is not set",
    "error pull requests: Actions may not open them, and deploy does",
  ]);

  await as("acme", "init", "--reviewer", "bob");
  Object.assign(repo, { secrets: { CACHE_KEY: "x" }, actionsMayOpenPulls: true });
  expect(await findings("acme")).toEqual([]);
  expect(await findings("bob")).toEqual([
    expect.stringContaining("warning secrets: not checked"),
    expect.stringContaining("warning pull requests: not checked"),
  ]);
});
