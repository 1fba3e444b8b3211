import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { MENDED, SAMPLE, withNpm } from "../builtins/sample.ts";
import { DIALECTS } from "../support/backends.ts";
import { startGitHub } from "../support/github/server.ts";
import { inTurn, modelServer } from "../support/model-server.ts";
import { ROOT, scratchRepo } from "../support/scratch.ts";

const [, EXAMPLE] = /```yaml\n(.*?)```/s.exec(readFileSync(join(ROOT, "README.md"), "utf8"));

/** The writer commits nothing. The reviewer approves only a diff that it is shown. */
function reply(request) {
  if (request.model === DIALECTS.codex.model)
    return request.prompt.includes(`+${MENDED}`) ? "APPROVED" : "I was shown no diff.";
  return inTurn(DIALECTS.claude.run(`echo '${MENDED}' > sum.js`), "sum adds now.")(request);
}

/** Runs the README's first example in a person's clone. `connect(clone, type, server)` gives a back end's settings. */
export async function expectExampleToOpenPull(connect) {
  const [github, server] = await Promise.all([startGitHub(), modelServer(reply)]);
  const repo = github.addRepository("ada/sample", { from: scratchRepo({ ...SAMPLE, "workflows/mend.yaml": EXAMPLE }) });
  const start = repo.sha();
  const clone = repo.clone("ada");
  withNpm(clone.env);
  const backends = { claude: connect(clone, "claude", server), codex: connect(clone, "codex", server) };
  clone.write({ "baton.yaml": JSON.stringify({ backends }), "my notes.txt": "Not for the pull request" });

  const paused = await clone.baton("run", "mend", "--input", "problem=the sum", "--json");
  expect(paused.json.waiting, paused.stderr).toMatchObject([{ step: "sign-off", kind: "approve" }]);
  expect(paused.json.steps.rounds.iterations).toBe(1);
  expect(repo.pulls).toEqual([]);
  // A recording approves whatever it is shown, so the brief is checked too.
  expect((await clone.baton("logs", "last", "review")).stdout).toContain(`+${MENDED}`);

  const { json, stderr } = await clone.baton("approve", "last", "--json");
  expect(json.status, stderr).toBe("success");
  const head = `baton/${json.run}`;
  expect(repo.pulls).toMatchObject([{ title: "Fix the sum", pull: { head, base: "main" } }]);
  expect(repo.git("show", `${head}:sum.js`)).toBe(MENDED);
  expect(repo.git("diff", "--name-only", "main", head)).toBe("sum.js");
  expect(repo.git("log", "--format=%s", `main..${head}`)).toBe("Fix the sum");
  expect([repo.sha(), clone.git("rev-parse", "HEAD")]).toEqual([start, start]);
}
