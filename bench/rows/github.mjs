// What each part of the story from an issue to a merge costs on GitHub. The story is a test, run under act.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scratch.mjs";

const NAMES = {
  issues: "A new issue",
  issue_comment: "A slash command",
  pull_request: "A review of a push",
  pull_request_review: "A request for changes",
  workflow_run: "A failed CI run",
};

export async function github({ folder, tools }) {
  if (!tools.act) return [];
  const path = join(folder, "costs.jsonl");
  const vitest = join(ROOT, "node_modules/vitest/vitest.mjs");
  execFileSync(process.execPath, [vitest, "run", "--project", "tools", "test/tools/story.test.ts"], {
    cwd: ROOT,
    env: { BATON_TEST_BUNDLES: "1", ...process.env, BATON_COSTS_FILE: path },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const parts = [];
  for (const run of readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))) {
    // A dispatch belongs to the command that sent it.
    if (run.event === "workflow_dispatch") parts.at(-1).push(run);
    else parts.push([run]);
  }
  return parts.map((runs) => {
    const [jobs, requests, pushes] = ["jobs", "requests", "pushes"].map((key) =>
      runs.reduce((sum, run) => sum + run[key], 0),
    );
    const most = runs[0].event === "issue_comment" ? 2 : 1;
    return {
      work: `${NAMES[runs[0].event]}, by \`${runs.at(-1).file.replace(/^baton-|\.yml$/g, "")}\``,
      target: most === 1 ? "1 job" : `${most} jobs`,
      result: `${jobs} billed, ${requests} API requests, ${pushes} pushes`,
      met: jobs <= most,
    };
  });
}
