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
  return { folder, repo, as: (login, ...args) => folder.baton(...args, { env: server.env(login) }) };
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

test("init --yes makes the admin the reviewer, or says what to do on a plan with none", async () => {
  const { repo, as } = await project({ private: true });
  const refused = await as("acme", "init", "--yes");
  expect(refused.code).toBe(0);
  expect(refused.stdout).toContain("github.approvals: comment");
  repo.private = false;
  await as("acme", "init", "--yes");
  expect(repo.environments.get("staging").reviewers).toEqual(["acme"]);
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
