import { expect } from "vitest";
import { startGitHub } from "../support/github/server.ts";
import { DUMMY_KEY } from "../support/model-server.ts";
import { confined } from "../support/sandbox.ts";
import { scratchRepo } from "../support/scratch.ts";
import { MENDED, SAMPLE, scriptedTeam, withNpm } from "./sample.ts";

/** For a sandbox, where /proc has only the step's own processes. */
const COUNT_KEYS = `./count-keys; `;
const KEY_COUNTER = `#!/bin/sh\necho "keys held: $(cat /proc/[0-9]*/environ 2>/dev/null | grep -ac '${DUMMY_KEY.replace(/.$/, "[$&]")}')"\n`;

/** Runs `fix` in a person's clone. `connect(clone, type, server)` gives the back end's settings. */
export async function expectFixToOpenPull(type, connect, { sandboxed = false } = {}) {
  const [github, server] = await Promise.all([startGitHub(), scriptedTeam(type, sandboxed ? COUNT_KEYS : "")]);
  const littering = {
    "sum.test.js": `${SAMPLE["sum.test.js"]}(await import("node:fs")).writeFileSync("litter", "");\n`,
  };
  const repo = github.addRepository("ada/sample", {
    from: scratchRepo({ ...SAMPLE, ...littering, "count-keys": KEY_COUNTER }),
  });
  const start = repo.sha();
  const clone = repo.clone("ada");
  withNpm(clone.env);
  if (sandboxed) confined(clone);
  clone.write({
    "baton.yaml": JSON.stringify({ backend: "model", backends: { model: connect(clone, type, server) } }),
    "my notes 笔记.txt": "Not for the pull request",
  });

  const { code, json, stderr } = await clone.baton("run", "fix", "--input", "problem=sum is wrong", "--json");
  expect(code, stderr).toBe(0);
  expect(json.steps.rounds.iterations).toBe(2);
  expect(json.outputs).toEqual({
    result: `Ready for your review: ${repo.url}/pull/1`,
    retrospective: "",
  });
  // One conversation finds the cause and mends it. The reviewer's is the other, and is shown no passing test.
  const briefs = server.requests.map(({ prompt }) => prompt).filter((prompt) => prompt.includes("# Your role"));
  const reviews = briefs.filter((prompt) => !prompt.includes("Reproduce the problem"));
  expect(new Set(reviews).size).toBe(1);
  expect(reviews[0]).toMatch(/# Your answer.*# Context.*step tests, earlier in this round\n\n```\nIt passed\./s);
  expect(repo.pulls[0].body).toContain("Light review, by one model");
  const head = `baton/fix-${json.run}`;
  expect(repo.pulls).toMatchObject([{ title: "Make sum add", pull: { head, base: "main" } }]);
  expect(repo.pulls[0].body).toContain("sum subtracted its arguments.\n\n## Checks\n\n- Tests passed: `npm test`");
  expect(repo.git("show", `${head}:sum.js`)).toBe(MENDED);
  expect(repo.git("diff", "--name-only", "main", head)).toBe("CHANGES.md\nsum.js");
  expect(repo.git("log", "--format=%s", `main..${head}`)).toBe("Add in sum\nMultiply in sum");
  expect(repo.sha()).toBe(start);
  expect(json.usage.tokens).toBe(server.tokens);
  const models = Object.values(json.steps).filter(({ type, attempts }) => /agent|llm/.test(type) && attempts > 0);
  expect([...new Set([...models, json.steps.tests].map((step) => step.sandboxed))]).toEqual([sandboxed]);
  const counts = new Set(server.requests.flatMap(({ results }) => results.join().match(/keys held: \d+/g) ?? []));
  expect([...counts]).toEqual(sandboxed ? ["keys held: 0"] : []);
}
