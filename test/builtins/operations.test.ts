// The built-ins that need no model, with no stubs: on scratch folders and a loopback server.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { addOrigin, cloneOf, Folder, scratchRepo } from "../support/scratch.ts";

const run = async (repo, name, inputs) => (await repo.baton("run", name, JSON.stringify(inputs), "--json")).json;

/** `answer(path)` gives a status and a body. */
async function service(answer) {
  const server = createServer((request, response) => {
    const [status, body] = answer(request.url);
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe("auto-backup", () => {
  test("keeps an archive that tar restores, and a bundle that git clones", async () => {
    const repo = scratchRepo({ "run.sh": "#!/bin/sh\n", "-odd 名字\\n.txt": "odd", "new\nline": "x" });
    symlinkSync("nowhere", repo.write({ "draft.txt": "untracked" }).path("link"));
    const { outputs } = await run(repo, "auto-backup", {});
    expect(outputs.verified).toBe("Files restored and compared: 4.");
    expect(outputs.backup).toContain(`${repo.env.HOME}/baton-backups/`);
    expect(readdirSync(outputs.backup)).toEqual(["files.tar.gz", "history.bundle", "manifest.json"]);

    const restored = new Folder();
    execFileSync("tar", ["-xzf", `${outputs.backup}/files.tar.gz`, "-C", restored.dir]);
    expect([restored.read("draft.txt"), restored.read("-odd 名字\\n.txt")]).toEqual(["untracked", "odd"]);
    expect(readlinkSync(restored.path("link"))).toBe("nowhere");
    expect(statSync(restored.path("run.sh")).mode & 0o100).toBe(0o100);
    expect(cloneOf(`${outputs.backup}/history.bundle`).git("rev-parse", "HEAD")).toBe(repo.git("rev-parse", "HEAD"));
  });

  test("drops the oldest backup only for one that it has proved", async () => {
    const [repo, source, store] = [scratchRepo(), new Folder().write({ "a.txt": "one" }), new Folder()];
    const backUp = () => run(repo, "auto-backup", { backup_source: source.dir, backup_dir: store.dir, backup_keep: 2 });
    const first = (await backUp()).outputs.backup;
    const shelf = new Folder(dirname(first), {}).write({ "mine.txt": "not a backup" });
    const kept = [(await backUp()).outputs.backup, (await backUp()).outputs.backup].map((path) => basename(path));
    expect(readdirSync(shelf.dir)).toEqual([...kept, "mine.txt"]);

    // A tar that finds the file changed since it was listed.
    const tar = new Folder().write({
      tar: `#!/bin/sh\necho two > '${source.path("a.txt")}'\nexec '${repo.env.PATH}/tar' "$@"\n`,
    });
    repo.env.PATH = `${tar.dir}:${repo.env.PATH}`;
    expect(await backUp()).toMatchObject({
      status: "failed",
      reason: expect.stringContaining("./a.txt was not restored"),
    });
    expect(readdirSync(shelf.dir)).toEqual([...kept, "mine.txt"]);
  });

  test("does not leave out a history that git cannot read", async () => {
    const source = new Folder().write({ "a.txt": "one", ".git": "gitdir: moved-away" });
    const { status, reason } = await run(scratchRepo(), "auto-backup", { backup_source: source.dir });
    expect([status, reason]).toEqual(["failed", expect.stringContaining("not a git repository")]);
  });

  test("refuses a runner whose disk ends with the job", async () => {
    const repo = scratchRepo({ "a.txt": "a" });
    repo.env.RUNNER_ENVIRONMENT = "github-hosted";
    expect((await run(repo, "auto-backup", {})).reason).toContain("disk ends with the job");
    expect(readdirSync(repo.env.HOME)).not.toContain("baton-backups");
  });

  test.each([
    [{ backup_source: "nowhere" }, "There is no folder nowhere."],
    [{ backup_keep: 0 }, "backup_keep must be a whole number from 1 up"],
    [{ backup_dir: "." }, "backup_dir must not be the folder that is backed up."],
    [{}, "holds no file."],
    [{ backup_exclude: ["*.pem"] }, "not paths or patterns such as *.pem"],
    [{ backup_exclude: ["config/keys"] }, "not paths or patterns such as config/keys"],
  ])("refuses %j", async (inputs, message) => {
    expect((await run(scratchRepo(), "auto-backup", inputs)).reason).toContain(message);
  });
});

describe("auto-monitor", () => {
  test("fails while an address is down, tells of its return once, and pushes nothing from a laptop", async () => {
    let status = 200;
    const url = await service((path) => [path === "/api" ? status : 200, "ok"]);
    const repo = scratchRepo();
    addOrigin(repo);
    const probe = async (now) => {
      status = now;
      const json = await run(repo, "auto-monitor", { monitor_urls: [`${url}/`, `${url}/api`], monitor_wait: 0 });
      return [json.status, json.steps.report.output ?? ""];
    };
    expect(await probe(200)).toEqual(["success", ""]);
    expect(await probe(503)).toEqual(["failed", `${url}/api is down: HTTP 503.`]);
    expect(await probe(500)).toEqual(["failed", expect.stringContaining(`${url}/api is still down: HTTP 500.`)]);
    expect(await probe(200)).toEqual(["success", expect.stringContaining(`${url}/api is up again.`)]);
    expect(await probe(200)).toEqual(["success", ""]);
    expect(repo.git("ls-remote", "origin", "refs/baton/monitor")).toBe("");
  });

  test("passes over no address, however it is typed", async () => {
    const url = await service((path) => [path === "/api" ? 500 : 200, "ok"]);
    const probe = (monitor_urls) => run(scratchRepo(), "auto-monitor", { monitor_urls, monitor_wait: 0 });
    const bare = url.replace("http://", "");
    expect((await probe([url, bare])).reason).toContain(`${bare} does not begin with http:// or https://`);
    expect((await probe([`${url}/,${url}/api`])).reason).toContain(`${url}/api is down`);
    expect((await probe([`Please check ${url}/ now.`])).status).toBe("success");
  });

  test("rides out one bad answer, and reads the page", async () => {
    let asked = 0;
    const url = await service(() => [asked++ === 0 ? 502 : 200, "Under maintenance"]);
    const repo = scratchRepo();
    expect((await run(repo, "auto-monitor", { monitor_urls: url, monitor_wait: 60 })).status).toBe("success");
    const { reason } = await run(repo, "auto-monitor", { monitor_urls: url, monitor_text: "Welcome", monitor_wait: 0 });
    expect(reason).toContain('the answer lacks "Welcome"');
  });
});

describe("auto-deploy", () => {
  async function waitingDeploy(version, more) {
    const site = new Folder().write({ live: "old" });
    const health_url = await service(() => [site.read("live") === "broken" ? 500 : 200, site.read("live")]);
    const repo = scratchRepo({ version });
    const inputs = {
      deploy_command: `cd '${site.dir}' && cp live previous && cp '${repo.path("version")}' live`,
      rollback_command: `cd '${site.dir}' && mv previous live`,
      test_command: "test -s version",
      health_url,
      health_wait: 0,
    };
    const { waiting } = await run(repo, "auto-deploy", { ...inputs, ...more });
    expect(waiting).toMatchObject([{ step: "sign-off", prompt: expect.stringContaining(`${health_url} is up`) }]);
    expect(site.read("live")).toBe("old");
    return {
      repo,
      site,
      decide: async (choice, ...flags) => (await repo.baton(choice, "last", ...flags, "--json")).json,
    };
  }

  test.each([
    ["new", "approve", "success", "new", "skipped"],
    ["broken", "approve", "failed", "old", "success"],
    ["new", "reject", "aborted", "old", "skipped"],
  ])("a %s version, on %s, ends %s with the %s one live", async (version, choice, ending, live, recovered) => {
    const { site, decide } = await waitingDeploy(version);
    const { status, steps } = await decide(choice);
    expect([status, site.read("live"), steps.recovered.status]).toEqual([ending, live, recovered]);
  });

  test("stops at a test that fails inside a pipe, and names files that are in no commit", async () => {
    const health_url = await service(() => [200, "ok"]);
    const inputs = { deploy_command: "true", rollback_command: "true", health_url };
    const repo = scratchRepo().write({ "draft.html": "Not ready" });
    expect((await run(repo, "auto-deploy", { ...inputs, test_command: "false | cat" })).status).toBe("failed");
    expect((await run(repo, "auto-deploy", inputs)).waiting[0].prompt).toMatch(/in no commit.*draft\.html/);
  });

  test("rolls back a deploy that fails halfway", async () => {
    const { decide } = await waitingDeploy("new", {
      deploy_command: "false; echo done",
      rollback_command: "echo back",
    });
    expect((await decide("approve")).steps).toMatchObject({
      deploy: { status: "failed" },
      rollback: { output: "back" },
    });
  });

  test("does not deploy a commit that came after the question", async () => {
    const { repo, site, decide } = await waitingDeploy("new");
    repo.commit({ version: "unreviewed" });
    expect((await decide("approve")).error.message).toMatch(/nothing was approved.*HEAD \(/);
    const { status, steps } = await decide("approve", "--accept-changes");
    expect([status, steps.deploy.status, steps.rollback.status]).toEqual(["failed", "skipped", "skipped"]);
    expect(site.read("live")).toBe("old");
  });
});
