import { join } from "node:path";
import { expect, test } from "vitest";
import { backendAt } from "../../support/backends.js";
import { modelServer } from "../../support/model-server.js";
import { Folder } from "../../support/scratch.js";
import { project, RECORDING } from "./support.js";

const ASK = [{ id: "ask", prompt: "Hello" }];
const lines = ({ json }) =>
  json.checks.map(({ status, name, message, fix = "" }) => `${status} ${name}: ${message} ${fix}`.trim());
const like = (...patterns) => expect.arrayContaining(patterns.map((pattern) => expect.stringMatching(pattern)));

test("a sound project passes", async () => {
  const { code, stdout } = await project(RECORDING, ASK).baton("doctor");
  expect(code).toBe(0);
  expect(stdout).toMatch(/✓ main \(default\) +\.\/recorder main/);
});

test("each gap comes with its fix, and no key is shown", async () => {
  const settings = {
    backends: { script: { type: "command", command: "./gone.sh" } },
    agents: { critic: { backend: "codex" } },
  };
  const repo = project(settings, [{ id: "ask", agent: "critic", skill: "juggle" }], {
    "workflows/broken.yaml": "steps: 3",
  });
  repo.write({ [join(repo.env.PATH, "claude")]: "#!/bin/sh\necho '1.0.9 (Claude Code)'\n" });
  const result = await repo.baton("doctor", "--json", { env: { ANTHROPIC_API_KEY: "dummy-anthropic-key" } });
  expect(result.code).toBe(1);
  expect(result.stdout).not.toContain("dummy-anthropic-key");
  expect(lines(result)).toEqual(
    like(
      /^warning claude \(default\): 1\.0\.9, key in ANTHROPIC_API_KEY; older than .* npm install -g/,
      /^error codex: .*not on PATH Install it: npm install -g @openai\/codex@/,
      /^error script: \.\/gone\.sh is missing/,
      /^error broken: has mistakes .*baton validate broken/,
      /^error flow: unknown skill "juggle".*Add \.agents\/skills\/juggle\/SKILL\.md/,
    ),
  );
});

test("it reports on a folder with no repository, no back end and broken settings", async () => {
  const result = await new Folder().write({ "baton.yaml": "backnd: claude\n" }).baton("doctor", "--json");
  expect(lines(result)).toEqual(
    like(/^error baton.yaml:1/, /^error repository.*git init/, /^warning default: no usable back end/),
  );
});

test("only --ask sends a request, which finds a wrong key", async () => {
  const server = await modelServer(() => ({ status: 401, message: "no" }));
  const repo = project({}, ASK);
  repo.write({
    "baton.yaml": JSON.stringify({ backend: "api", backends: { api: backendAt(repo, "anthropic", server) } }),
  });
  expect([(await repo.baton("doctor")).code, server.requests.length]).toEqual([0, 0]);
  expect(lines(await repo.baton("doctor", "--ask", "--json"))).toEqual(
    like(/^error api.*Check the key in TEST_MODEL_KEY/),
  );
});

test("a CLI that only offers to install itself, is a stub or is logged out is passed over, and doctor says why", async () => {
  const repo = project({}, ASK);
  const programs = {
    claude: "echo 'Error: claude native binary not installed.' >&2; exit 1",
    codex: '[ "$1" = --version ] && echo codex-cli 99.0.0',
    copilot: "echo 'Cannot find GitHub Copilot CLI. Install it? [y/N]'",
  };
  for (const [name, script] of Object.entries(programs))
    repo.write({ [join(repo.env.PATH, name)]: `#!/bin/sh\n${script}\n` });
  expect(lines(await repo.baton("doctor", "--json", { env: { ANTHROPIC_API_KEY: "dummy-anthropic-key" } }))).toEqual(
    like(
      /^ok anthropic \(default\)/,
      /^warning claude: .*does not start.*--allow-scripts/,
      /^warning codex: .*logged out/,
      /^warning copilot: .*does not start/,
    ),
  );
  repo.write({ "baton.yaml": "backend: codex" });
  expect(lines(await repo.baton("doctor", "--json"))).toEqual(
    like(/^error codex \(default\): .*logged out Run `codex login`/),
  );
});
