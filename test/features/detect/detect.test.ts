import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { openRepository } from "../../../src/clients/git/repository.js";
import { createRun } from "../../../src/runtime/create.js";
import { openProject } from "../../../src/workflow/project/project.js";
import { requireWorkflow } from "../../../src/workflow/project/workflows.js";
import { gatherTeam } from "../../../src/workflow/team/team.js";
import { startGitHub } from "../../support/github/server.ts";
import { Folder, scratchRepo } from "../../support/scratch.ts";
import {
  bash,
  claudeSession,
  dailyAtEight,
  daysAgo,
  noise,
  PASSWORD,
  repeatedTask,
  toolSequence,
  writeTranscripts,
} from "./month.ts";

const FILES = {
  "baton.yaml": "backend: echo\nbackends:\n  echo: {type: command, command: cat}\n",
  "workflows/standup.yaml":
    "name: standup\ndescription: Notes\ninputs: [{name: team, default: all}]\nsteps:\n  - {id: note, command: 'echo {{team}} > standup.txt'}\n",
  "site/index.html": "Hello",
  "upload.sh": '#!/bin/sh\necho "$1 $UPLOAD_PASSWORD" > uploaded.txt\n',
};

function project() {
  const repo = scratchRepo(FILES);
  repo.env.TZ = "UTC";
  return repo;
}

function addCommits(repo, commits) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const records = commits
    .toSorted((one, other) => one.at - other.at)
    .map(({ at, subject, path, author = "Test" }, index) => {
      const head = `commit refs/heads/main\ncommitter ${author} <test@example.invalid> ${at / 1000} +0000\n${data(subject)}`;
      return `${head}${index === 0 ? "from refs/heads/main^0\n" : ""}M 644 inline ${path}\n${data(String(at))}`;
    });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.dir, env: repo.env, input: records.join("") });
  repo.git("reset", "-q", "--hard");
}

/** Real runs, started at these times. */
async function addRuns(repo, times, { trigger = "manual", inputs = {}, stubs } = {}) {
  const opened = await openProject(repo.dir);
  const loaded = requireWorkflow(opened, "standup");
  const home = { repo: await openRepository(repo.dir, repo.env), settings: opened.settings, env: repo.env };
  const spec = { loaded, team: gatherTeam(opened, loaded.workflow), inputs, stubs };
  try {
    for (const at of times) {
      vi.setSystemTime(at);
      await createRun(home, { ...spec, origin: { by: { name: "Test", via: "cli" }, trigger } });
    }
  } finally {
    vi.useRealTimers();
  }
}

test("a month of noise gives nothing; habits planted in it give drafts that validate and run", async () => {
  const repo = project();
  const { turns, commits } = noise(100);
  addCommits(repo, commits);
  await addRuns(
    repo,
    turns.slice(0, 8).map(({ at }) => at),
  );
  const detect = (...flags) => repo.baton("detect", "30", "--transcript", `${repo.env.HOME}/hermes.jsonl`, ...flags);
  writeTranscripts(repo, turns);
  expect((await detect("--json")).json).toMatchObject({
    read: { claude: 100, codex: 100, hermes: 100, git: 61, run: 8 },
    proposals: [],
  });

  writeTranscripts(repo, [...turns, ...repeatedTask, ...toolSequence]);
  await addRuns(repo, dailyAtEight, { inputs: { team: "web" } });
  const found = await detect("--write", "--json");
  expect(found.json.proposals).toMatchObject([
    { name: "standup-scheduled", mode: "time_pattern", schedule: "0 8 * * *", timezone: "UTC", occurrences: 25 },
    { name: "auto-mkdir-tar-upload", mode: "tool_sequence", occurrences: 4, confidence: 0.8 },
    { name: "summarise-open-support-tickets", mode: "history", occurrences: 5, confidence: 0.78 },
  ]);
  expect(found.json.proposals[2].evidence.map(({ text }) => text)).toEqual(repeatedTask.map(({ text }) => text));
  expect(found.stdout).not.toContain(PASSWORD);
  expect((await repo.baton("validate", "--json")).json).toMatchObject({ valid: true, diagnostics: [] });

  const env = { UPLOAD_PASSWORD: "from-the-environment" };
  expect((await repo.baton("run", "auto-mkdir-tar-upload", "--input", "version=2.0", { env })).code).toBe(0);
  expect([repo.has("out/site-2.0.tgz"), repo.read("uploaded.txt")]).toEqual([true, "2.0 from-the-environment\n"]);
  const task = await repo.baton("run", "summarise-open-support-tickets", "--input", "topic=Wonka", "--json");
  expect(task.json.steps.work.output).toContain(
    "Summarise the open support tickets for Wonka and draft a status update",
  );
  expect((await repo.baton("trigger-scheduled")).code).toBe(0);
  expect(repo.read("standup.txt")).toBe("web\n");

  repo.write({ "workflows/standup-scheduled.yaml": "edited" });
  const again = (await detect("--write", "--json")).json;
  expect([again.written, again.already_saved.length]).toEqual([[], 3]);
  expect(repo.read("workflows/standup-scheduled.yaml")).toBe("edited");
});

test("the days, the confidence and --only narrow the proposals", async () => {
  const repo = project();
  const hermes = writeTranscripts(repo, [...repeatedTask, ...toolSequence]);
  const names = async (...args) =>
    (await repo.baton("detect", ...args, "--transcript", hermes, "--json")).json.proposals.map(({ name }) => name);
  expect(await names()).toEqual([]);
  expect(await names("30", "0.79")).toEqual(["auto-mkdir-tar-upload"]);
  const { stdout } = await repo.baton("detect", "30", "--transcript", hermes, "--only", "auto-mkdir-tar-upload");
  expect(stdout).toContain("auto-mkdir-tar-upload: tool sequence, seen 4 times, confidence 0.80");
  expect(stdout).not.toContain("support tickets");
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("other projects, bots, rehearsals and scheduled runs are no evidence", async () => {
  const repo = project();
  const hermes = writeTranscripts(repo, repeatedTask, `${repo.dir}-other`);
  const bumps = [9, 6, 3].map((days) => ({ at: daysAgo(days, days), subject: `Bump the lock file to 1.${days}` }));
  addCommits(
    repo,
    bumps.map((bump) => ({ ...bump, path: "lock", author: "renovate[bot]" })),
  );
  await addRuns(repo, dailyAtEight.slice(0, 2), { trigger: "cron" });
  await addRuns(repo, dailyAtEight.slice(2, 4), { stubs: {} });
  const { json, stderr } = await repo.baton("detect", "30", "--transcript", hermes, "--json");
  expect(json.read).toEqual({ git: 1 });
  expect(stderr).toContain("hermes.jsonl has no Claude Code, Codex or Hermes JSONL rows");

  addCommits(
    repo,
    bumps.map((bump) => ({ ...bump, path: "lock" })),
  );
  const [proposal] = (await repo.baton("detect", "30", "--json")).json.proposals;
  expect(parse(proposal.yaml).steps[0].prompt).toBe(
    "Make this change: Bump the lock file to {{version}}\n\nEarlier commits like it changed lock. Follow them.",
  );
});

test("unknown, torn and repeated rows are skipped, and tools other than commands become agent steps", async () => {
  const folder = new Folder();
  const sessions = ["芯片", "机器人", "电池"].map((topic, index) => {
    const calls = [
      { name: "WebSearch", input: { query: `${topic} {{news}}` } },
      { name: "Write", input: { file_path: `${folder.dir}/news.md` } },
      bash("./publish.sh news.md"),
    ];
    return claudeSession(`s${index}`, folder.dir, { at: daysAgo(index + 1, 9 + 3 * index), text: topic, calls });
  });
  const junk =
    'null\n[1]\n{"message": {"content": [null, {"type": "tool_use"}]}}\n{"payload": {}}\n{"messages": [3]}\n\n';
  folder.write({ "log.jsonl": `\ufeff${sessions.join(junk)}${sessions[0]}{"type": "us`.replaceAll("\n", "\r\n") });
  const { json } = await folder.baton("detect", "--transcript", "log.jsonl", "--json");
  expect(json.read).toEqual({ claude: 3 });
  expect(parse(json.proposals[0].yaml)).toMatchObject({
    name: "auto-search-write-publish",
    inputs: [{ name: "query", default: "芯片 {{news}}" }, { name: "task" }],
    steps: [
      { id: "search", type: "agent", toolsets: ["web"] },
      { id: "write", type: "agent", prompt: expect.stringContaining("Write ./news.md.") },
      { command: "./publish.sh news.md", depends_on: ["write"] },
    ],
  });
});

test("--pr opens one pull request and leaves the checkout alone", async () => {
  const repo = project();
  const github = await startGitHub();
  const remote = github.addRepository("ada/site", { from: repo });
  const args = ["detect", "30", "--transcript", writeTranscripts(repo, toolSequence), "--pr", "--json"];
  const refused = await repo.baton(...args, { env: { ...github.env("ada"), SITE_TOKEN: "mkdir -p out" } });
  expect([refused.code, remote.pulls.length]).toEqual([1, 0]);
  expect(refused.stderr).toContain("the value of $SITE_TOKEN");
  const { json } = await repo.baton(...args, { env: github.env("ada") });
  expect(json.pr).toMatchObject({ number: 1, updated: false });
  expect(remote.pulls[0].body).toContain("seen 4 times");
  expect(remote.pulls[0].body).not.toContain("package it up");
  expect(`${remote.git("show", `baton/detect:${json.proposals[0].path}`)}\n`).toBe(json.proposals[0].yaml);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test.each([
  [["week"], 2, 'days must be a number above 0, not "week"'],
  [["7", "30"], 2, 'min_confidence must be from 0 to 1, not "30"'],
  [["--transcript", "gone.jsonl"], 1, "there is no file gone.jsonl"],
  [["--only", "x"], 1, "there is no proposal named x"],
])("detect %j is refused", async (args, code, message) => {
  expect(await new Folder().baton("detect", ...args)).toMatchObject({ code, stderr: expect.stringContaining(message) });
});
