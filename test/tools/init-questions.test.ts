import { expect, test } from "vitest";
import { parse } from "yaml";
import { startGitHub } from "../support/github/server.ts";
import { scratchRepo } from "../support/scratch.ts";
import { terminal } from "../support/terminal.ts";

const ENTER = "\r";

test("on a terminal, init sets a repository up with nothing but Enter", async () => {
  const server = await startGitHub();
  const folder = scratchRepo({ "baton.yaml": "github: {action: acme/baton@v1}\n", Makefile: "test:\n\ttrue\n" });
  const repo = server.addRepository("acme/app", { from: folder, actionsMayOpenPulls: false });
  const env = { ...server.env("acme"), ANTHROPIC_API_KEY: "dummy-key" };
  const { type, done } = terminal(folder, "init", { env, columns: 200 });
  const questions = ["Which built-in", "found on this machine", "make test", "Add the skill", "Store your ANTHROPIC"];
  for (const question of [...questions, "Allow GitHub Actions", "required reviewer"]) await type(question, ENTER);
  const { code, screen } = await done;

  expect([code, screen.includes("dummy-key")]).toEqual([0, false]);
  expect(screen).toContain("Then comment on an issue: /fix");
  expect(parse(folder.read("baton.yaml"))).toMatchObject({
    backend: "anthropic",
    github: { builtins: expect.arrayContaining(["fix"]) },
  });
  expect(repo).toMatchObject({ secrets: { ANTHROPIC_API_KEY: "dummy-key" }, actionsMayOpenPulls: true });
  const { checks } = (await folder.baton("doctor", "--json", { env })).json;
  expect(checks.filter(({ area, status }) => area === "GitHub" && status !== "ok")).toEqual([]);
});
