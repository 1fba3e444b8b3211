// A project with a real failing test, and a scripted team that mends it through a back end's own tools.
import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { DIALECTS } from "../support/backends.ts";
import { inTurn, latestTurn, modelServer } from "../support/model-server.ts";

export const SAMPLE = {
  "package.json": JSON.stringify({ name: "sample", type: "module", scripts: { test: "node --test" } }),
  "sum.js": "export const sum = (a, b) => a - b;\n",
  "sum.test.js": `import assert from "node:assert";
import test from "node:test";
import { sum } from "./sum.js";
test("adds", () => assert.equal(sum(2, 3), 5));
`,
};
export const MENDED = "export const sum = (a, b) => a + b;";

/** Lets `fix` run the `npm test` that it finds. */
export function withNpm(env) {
  symlinkSync(join(dirname(process.execPath), "npm"), join(env.PATH, "npm"));
  return Object.assign(env, { npm_config_update_notifier: "false", npm_config_offline: "true" });
}

/** The engineer's first edit is wrong. It makes the right one only when it is shown the failure that this causes. */
export function scriptedTeam(type, before = "") {
  const { run } = DIALECTS[type];
  // A second round continues the conversation, so the first round's results are there too.
  const edit =
    (code, commit_message) =>
    ({ results }) =>
      results.join().includes(`wrote for: ${commit_message}`)
        ? JSON.stringify({ commit_message, title: "Make sum add", description: "sum subtracted its arguments." })
        : run(
            `${before}echo '${code}' > sum.js && echo '- sum adds.' > CHANGES.md && echo 'wrote for: ${commit_message}'`,
          );
  const roles = {
    "Your role: engineer": (request) =>
      request.prompt.includes("6 == 5")
        ? edit(MENDED, "Add in sum")(request)
        : edit("export const sum = (a, b) => a * b;", "Multiply in sum")(request),
    "Reproduce the problem": inTurn(run("cat sum.js"), JSON.stringify({ cause: "sum.js:1", plan: "Add." })),
    "list of review issues": ({ prompt }) => (prompt.includes(`+${MENDED}`) ? "[]" : "I was shown no diff."),
  };
  return modelServer((whole) => {
    const request = latestTurn(whole);
    const role = Object.keys(roles).find((sign) => request.prompt.includes(sign));
    // A CLI may also ask for a title for its session.
    return role ? roles[role](request) : "A title";
  });
}
