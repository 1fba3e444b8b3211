import { describe, expect, test } from "vitest";
import { scratchRepo, start } from "../../support/scratch.ts";

/** A workflow that adds a line to `<name>.log`. */
const logging = (name, trigger, line = "ran", more = "") => ({
  [`workflows/${name}.yaml`]: `name: ${name}\ndescription: Adds a line\ntrigger: ${trigger}\n${more}\nsteps:\n  - id: log\n    command: echo ${line} >> ${name}.log\n`,
});

describe("a message", () => {
  const greet = logging("greet", "/问候", "{{who}}", "inputs: [{name: who, required: true}]");

  test("with a keyword runs the workflow, and its text fills the first input", async () => {
    const repo = scratchRepo(greet);
    const { code, json } = await repo.baton("trigger", "/问候 $(touch x) 世界", "--json");
    expect([code, json.runs[0].status]).toEqual([0, "success"]);
    expect(json.matches).toEqual([{ workflow: "greet", intent: null, mode: "keyword", confidence: 1 }]);
    await repo.baton("trigger", "执行工作流greet", "--input", "who=you");
    expect(repo.read("greet.log")).toBe("$(touch x) 世界\nyou\n");
  });

  test("only proposes when it is a guess or a dry run", async () => {
    const repo = scratchRepo(greet);
    const guess = await repo.baton("trigger", "帮我搜点AI新闻然后发公众号", "--json");
    expect(guess.json.matches[0]).toMatchObject({ workflow: "ai-news-daily", intent: "news_report", mode: "intent" });
    expect(guess.json.matches[0].command).toMatch(/^baton run ai-news-daily/);
    const dry = await repo.baton("trigger", "run workflow greet it's me", "--dry-run");
    expect(dry.stdout).toContain(`baton run greet --input who='it'\\''s me'`);
    expect(await repo.baton("trigger", "good", "morning")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^No workflow matches/),
    });
    expect(repo.git("for-each-ref", "refs/baton")).toBe("");
  });

  test.each([
    [["run workflow greeet"], 1, 'Did you mean "greet"?'],
    [["/nothing here"], 1, "no workflow has the command /nothing"],
    [["/问候"], 1, 'greet needs the input "who"'],
    [[], 2, "give either a message or --event"],
    [["--event", "push", "--payload", "gone.json"], 1, "there is no file gone.json"],
  ])("%j is refused", async (args, code, message) => {
    const result = await scratchRepo(greet).baton("trigger", ...args);
    expect(result).toMatchObject({ code, stderr: expect.stringContaining(message) });
  });
});

describe("an event", () => {
  test("runs each workflow that it fires, even after a refusal, and no built-in that is off", async () => {
    const repo = scratchRepo({
      ...logging("a-needy", "{type: event, event: mail}", "{{who}}", "inputs: [{name: who, required: true}]"),
      ...logging("inbox", "{type: event, event: mail}", "{{event.subject}}"),
      ...logging("pushed", "{type: event, event: push}"),
      "mail.json": '\ufeff{\r\n"subject": "Hello"}',
    });
    const { code, json } = await repo.baton("trigger", "--event", "mail", "--payload", "mail.json", "--json");
    expect([code, repo.read("inbox.log"), repo.has("pushed.log")]).toEqual([1, "Hello\n", false]);
    expect(json).toMatchObject({ runs: [{ workflow: "inbox" }], errors: [{ workflow: "a-needy" }] });
  });

  test("goes to a built-in where the project has no workflow for it", async () => {
    const { json } = await scratchRepo().baton("trigger", "--event", "mail", "--dry-run", "--json");
    expect(json.matches).toEqual([{ workflow: "auto-email", intent: null, mode: "event", confidence: 1 }]);
  });

  test("is judged by the paths that its commits changed", async () => {
    const onPaths = (name) =>
      logging(name, `{type: event, event: pull_request, paths: ["${name}/**"]}`, "{{pr.number}} {{pr.head}}");
    const repo = scratchRepo({ ...onPaths("docs"), ...onPaths("src") }).commit({ "src/a": "" });
    const fire = (base, ...flags) => {
      const pull = {
        number: 7,
        base: { ref: "main", sha: base },
        head: { ref: "topic", sha: repo.git("rev-parse", "HEAD") },
      };
      repo.write({ "pr.json": JSON.stringify({ action: "opened", pull_request: pull }) });
      return repo.baton("trigger", "--event", "pull_request", "--payload", "pr.json", ...flags);
    };
    await fire(repo.git("rev-parse", "HEAD^"));
    expect([repo.read("src.log"), repo.has("docs.log")]).toEqual(["7 topic\n", false]);
    expect((await fire("1".repeat(40))).stderr).toContain("add --changed PATH");
    await fire("1".repeat(40), "--changed", "docs/a");
    expect([repo.read("src.log"), repo.read("docs.log")]).toEqual(["7 topic\n", "7 topic\n"]);
  });
});

describe("trigger-scheduled", () => {
  const cron = '{type: cron, schedule: "0 8 * * *", timezone: Asia/Shanghai}';
  const states = async (repo, now, ...flags) =>
    (await repo.baton("trigger-scheduled", "--now", now, "--json", ...flags)).json.schedules.map(({ state }) => state);

  test("starts a due time once, however often or late it is called", async () => {
    const repo = scratchRepo(logging("daily", cron));
    expect(await states(repo, "2027-01-04T00:00Z", "--dry-run")).toEqual(["due"]);
    expect(await states(repo, "2027-01-04T00:00Z")).toEqual(["started"]);
    expect(await states(repo, "2027-01-04T23:59Z")).toEqual(["already_started"]);
    expect(await states(repo, "2027-01-09T03:00Z", "--within", "2h")).toEqual(["too_late"]);
    expect(await states(repo, "2027-01-09T03:00Z")).toEqual(["started"]);
    const { pruned } = (await repo.baton("prune", "--keep", "0", "--json")).json;
    expect(pruned).toEqual(["270104-000000-daily"]);
    expect(await states(repo, "2027-01-09T04:00Z")).toEqual(["already_started"]);
    expect(repo.read("daily.log")).toBe("ran\nran\n");
    expect(repo.git("status", "--porcelain")).toBe("?? daily.log");
  });

  test("the line from --crontab finds its programs under cron's own PATH", async () => {
    const steps = "steps: [{id: a, command: my-agent > found}]";
    const repo = scratchRepo({
      "workflows/w.yaml": `name: w\ntrigger: [${cron}]\n${steps}`,
      "100% it's/my-agent": "#!/bin/sh\necho yes",
    });
    const env = { PATH: `${repo.path("100% it's")}:${repo.env.PATH}` };
    const { stdout } = await repo.start("trigger-scheduled", "--crontab", { env }).done;
    // Cron ends the command at a bare %.
    const command = stdout
      .replace("*/5 * * * * ", "")
      .split(/(?<!\\)%/)[0]
      .replaceAll("\\%", "%");
    await start("/bin/sh", ["-c", command], { cwd: "/", env: { HOME: repo.env.HOME, PATH: "/nowhere" } }).done;
    expect(repo.read("found")).toBe("yes\n");
  });

  test("calls at the same moment start each workflow once, with or without the checkout's lock", async () => {
    const repo = scratchRepo({ ...logging("here", cron), ...logging("aside", cron, "ran", "workspace: worktree") });
    const calls = await Promise.all([1, 2, 3].map(() => states(repo, "2027-01-04T00:00Z")));
    for (const index of [0, 1]) {
      expect(calls.map((call) => call[index]).sort()).toEqual(["already_started", "already_started", "started"]);
    }
    expect(repo.read("here.log")).toBe("ran\n");
  });

  test("looks at a built-in only once it is turned on, and fails on a broken file", async () => {
    const repo = scratchRepo({ "baton.yaml": "github: {builtins: [ai-news-daily]}", "workflows/bad.yaml": "steps: 3" });
    const { code, json } = await repo.baton("trigger-scheduled", "--dry-run", "--json");
    expect(code).toBe(1);
    expect(json).toMatchObject({
      schedules: [{ workflow: "ai-news-daily" }],
      errors: [{ workflow: "workflows/bad.yaml" }],
    });
  });
});
