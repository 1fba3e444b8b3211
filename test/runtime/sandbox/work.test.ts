// The sandbox must not get in the way of honest work, and says so when it does.
import { symlinkSync } from "node:fs";
import { expect } from "vitest";
import { stringify } from "yaml";
import { confined, sandboxTest, serve, withPrograms } from "../../support/sandbox.ts";
import { Folder, scratchDir, scratchRepo } from "../../support/scratch.ts";
import { project } from "../support.ts";

/** Commands in a row, each of them confined. */
function inSandbox(commands, more = {}, files = {}) {
  const steps = Object.entries(commands).map(([id, step], index, all) => ({
    id,
    ...(typeof step === "string" ? { command: step } : step),
    depends_on: index > 0 ? [all[index - 1][0]] : [],
    on_fail: "skip",
    run_if: "always",
  }));
  const repo = confined(project(steps, { sandbox: true, ...more }, files));
  repo.git("config", "user.name", "Ada");
  repo.git("config", "user.email", "ada@example.invalid");
  return repo;
}

const run = async (repo, ...flags) => (await repo.json("run", "w", ...flags)).steps;
const errors = (steps) => Object.values(steps).flatMap(({ error }) => error ?? []);

sandboxTest.each(["checkout", "worktree"])(
  "commits, branches, staging and stashes come back to a %s",
  async (workspace) => {
    const repo = inSandbox(
      {
        branch: "git switch -qc fix; echo a > a; git add a; git commit -qm First; git branch spare",
        amend: "echo b > b; git add b; git commit -q --amend -m Amended",
        stage: "echo c > c; git add c",
        commit: "git commit -qm Staged; echo hidden > a; git stash -q; git log --format='%s by %an' -2",
        rewrite: "git checkout -q --orphan other; git commit -qm Root; git branch -M fix",
      },
      { workspace },
    );
    const steps = await run(repo);
    expect(errors(steps)).toEqual([]);
    expect(steps.commit).toMatchObject({ sandboxed: true, output: "Staged by Ada\nAmended by Ada" });
    expect(repo.git("log", "--format=%s", "fix")).toBe("Staged\nAmended\nStart");
    expect(repo.git("log", "--format=%s", "spare")).toBe("First\nStart");
    expect(repo.git("show", "stash:a")).toBe("hidden");
    expect(steps.rewrite.notes.join()).toContain("it would lose commits from before the run");
    expect(repo.git("fsck", "--no-dangling")).toBe("");
  },
);

sandboxTest("git works in a project with a submodule, a merge under way, hooks and large files", async () => {
  const library = scratchRepo({ "lib.txt": "library" });
  const repo = inSandbox({
    resolve:
      "cat vendor/lib.txt; git -C vendor log --format=%s; echo both > a; git add a; git commit -q --no-edit; cat hooked",
    large: "echo large > x.bin; git add x.bin; git commit -qm Large",
  });
  withPrograms(repo, "git-lfs").git("lfs", "install", "--local");
  repo.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", library.dir, "vendor");
  repo
    .commit({ a: "base", ".gitattributes": "*.bin filter=lfs -text\n", ".gitignore": "hooked\n" })
    .git("switch", "-qc", "side");
  repo.commit({ a: "side" }).git("switch", "-q", "main");
  repo.commit({ a: "main" }).write({ ".git/hooks/pre-commit": "#!/bin/sh\necho hook ran > hooked\n" });
  expect(() => repo.git("merge", "side")).toThrow();
  const steps = await run(repo);
  expect(errors(steps)).toEqual([]);
  expect(steps.resolve.output).toBe("libraryStart\nhook ran");
  expect(repo.git("log", "-1", "--format=%p", "HEAD^").split(" ")).toHaveLength(2);
  expect([repo.git("status", "--short"), repo.has(".git/MERGE_HEAD")]).toEqual(["", false]);
  expect(repo.git("cat-file", "--filters", "HEAD:x.bin")).toBe("large");
});

sandboxTest(
  "a step has its tools, its declared paths, its mounts, its secrets and its forwarded services",
  async () => {
    const service = await serve("from the service");
    const data = new Folder(scratchDir(), {}).write({ "table.csv": "a,b", "reports/private.txt": "private" });
    const repo = inSandbox({
      tools: "tool; linked; echo to stderr > /dev/stderr; echo $PLAIN $DEPLOY_TOKEN.",
      secret: { command: "echo ${#DEPLOY_TOKEN}", secrets: ["DEPLOY_TOKEN"] },
      write: {
        command: "ls ~/reports; echo report > ~/reports/out.txt; echo x > ~/reports/other",
        output: { path: "~/reports/out.txt" },
      },
      read: "cat {{write.output}}; ls ~/reports",
      mount: { command: `cat ${data.path("table.csv")}`, mounts: [data.dir] },
      forward: {
        command: `curl -sS ${service.url}; curl -sS -p --noproxy "" ${service.url}`,
        network: [`localhost:${service.port}`, `127.0.0.1:${service.port}`],
      },
      server: `node -e 'require("http").createServer((_, r) => r.end("own")).listen(${service.port}, () => console.log())' | { read; curl -sS ${service.url}; kill 0; } || true`,
    });
    const home = new Folder(repo.env.HOME, {}).write({
      "sdk/bin/tool": '#!/bin/sh\ncat "$(dirname "$0")/../lib/data"\n',
      "sdk/lib/data": "from the sdk\n",
      "global/node_modules/linked/cli": '#!/bin/sh\ncat "$HOME/global/node_modules/dependency"\n',
      "global/node_modules/dependency": "from a dependency\n",
      "reports/private.txt": "private",
    });
    symlinkSync("../global/node_modules/linked/cli", home.path("bin/linked"));
    Object.assign(withPrograms(repo, "curl").env, {
      PATH: `${home.path("sdk/bin")}:${repo.env.PATH}`,
      PLAIN: "plain",
      DEPLOY_TOKEN: "12345678",
    });
    const steps = await run(repo);
    expect(Object.fromEntries(Object.entries(steps).map(([id, { output }]) => [id, output]))).toEqual({
      tools: "from the sdk\nfrom a dependency\nplain .",
      secret: "8",
      write: home.path("reports/out.txt"),
      read: "report\nout.txt",
      mount: "a,b",
      forward: "from the servicefrom the service",
      server: "own",
    });
    expect([home.read("reports/out.txt"), home.has("reports/other")]).toEqual(["report\n", false]);
  },
);

sandboxTest("a step amends the run's commit on a branch that does not hold the run's base", async () => {
  const repo = inSandbox({
    branch: { command: "git switch -qc fix HEAD^", sandbox: false },
    commit: "git commit -q --allow-empty -m First",
    amend: "git commit -q --allow-empty --amend -m Amended",
  }).commit({ a: "mine" });
  expect((await run(repo)).amend.notes).toBeUndefined();
  expect(repo.git("log", "--format=%s", "fix")).toBe("Amended\nStart");
});

sandboxTest("one step finishes the merge that another began, and commits nothing that the person ignores", async () => {
  const repo = inSandbox({
    merge: "git merge side || true",
    resolve: "echo both > a; touch .DS_Store; git add -A; git commit -qm Merge",
  });
  repo.commit({ a: "base" }).git("switch", "-qc", "side");
  repo.commit({ a: "side" }).git("switch", "-q", "main");
  repo.commit({ a: "main" }).write({ [`${repo.env.HOME}/.config/git/ignore`]: ".DS_Store\n" });
  expect(errors(await run(repo))).toEqual([]);
  expect([repo.git("rev-parse", "HEAD^2"), repo.git("ls-files", ".DS_Store")]).toEqual([
    repo.git("rev-parse", "side"),
    "",
  ]);
  expect(repo.has(".git/MERGE_HEAD")).toBe(false);
});

sandboxTest("a failure names what was out of reach, and the key that allows it", async () => {
  const service = await serve("");
  const data = new Folder(scratchDir(), {}).write({ "table.csv": "a,b" });
  const repo = inSandbox(
    {
      host: "curl -sSf https://api.example.invalid/",
      port: `curl -sS ${service.url}`,
      path: `cat ${data.path("table.csv")}`,
      write: { command: `touch ${data.path("new")}`, mounts: [data.dir] },
      variable: ': "${DEPLOY_TOKEN:?}"',
      dotenv: "test -s .env || { echo .env is empty; exit 1; }",
      link: { command: `ln -s ${data.path("table.csv")} out.json`, output: { path: "out.json" } },
      settings: "echo 'sandbox: false' > baton.yaml",
      slow: {
        command: "trap 'echo cleaned up; exit' TERM; git commit -q --allow-empty -m Kept; sleep 60 & wait",
        timeout: 3,
      },
    },
    {},
    { ".gitignore": ".env\n" },
  );
  withPrograms(repo.write({ ".env": "A=1" }), "curl").env.DEPLOY_TOKEN = "12345678";
  const steps = await run(repo);
  expect(steps.host.error).toContain("refused api.example.invalid: to allow it, add it to `network`");
  expect(steps.port.error).toContain(`add localhost:${service.port} to \`network\``);
  expect(steps.path.error).toContain(`hides ${data.path("table.csv")}: to let the step read it, add it to \`mounts\``);
  expect(steps.write.error).toContain(`keeps ${data.path("new")} read-only`);
  expect(steps.variable.error).toContain("withholds DEPLOY_TOKEN: to pass it, add it to `secrets`");
  expect(steps.dotenv.error).toContain("add it to `copy`");
  expect(steps.link.error).toContain("the declared path out.json is a link");
  expect([steps.settings.error, repo.has("baton.yaml")]).toEqual([expect.stringContaining("left baton.yaml"), false]);
  expect(steps.slow.error).toContain("timed out");
  expect((await repo.baton("logs", "last", "slow")).stdout).toContain("cleaned up\n");
  expect([repo.git("log", "-1", "--format=%s"), service.seen]).toEqual(["Kept", []]);
});

sandboxTest("allowed hosts are reached through the machine's own proxy, whose password stays outside", async () => {
  const logins = [];
  const proxy = await serve((request, response) => {
    logins.push(request.headers["proxy-authorization"]);
    response.end("plain ");
  });
  proxy.server.on("connect", ({ url, headers }, socket) => {
    logins.push(headers["proxy-authorization"]);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.once("data", () => socket.end(`HTTP/1.0 200 OK\r\n\r\ntunnel to ${url} `));
  });
  const command =
    "curl -sS http://a.example.invalid/x; curl -sSp http://registry.invalid:8080; curl -sS http://example.invalid; env | grep -c hunter2";
  const repo = withPrograms(inSandbox({ fetch: command }, { network: ["*.example.invalid"] }), "curl");
  const address = proxy.url.replace("//", "//me:hunter2@");
  Object.assign(repo.env, {
    HTTP_PROXY: address,
    HTTPS_PROXY: address,
    npm_config_registry: "http://registry.invalid:8080/",
  });
  const { fetch } = await run(repo);
  expect(fetch.output).toMatch(/^plain tunnel to registry.invalid:8080 the sandbox refused example.invalid.*\n0$/);
  expect([proxy.seen, logins]).toEqual([["http://a.example.invalid/x"], Array(2).fill(`Basic ${btoa("me:hunter2")}`)]);
});

sandboxTest("only steps that may run an agent's code are confined, and a reader cannot write", async () => {
  const agent = (id, more) => ({ id, type: "agent", prompt: "Go.", ...more });
  const steps = [
    { id: "before", command: "true" },
    agent("reader", { toolsets: ["read"], artifacts: ["out/reader.md"], depends_on: ["before"] }),
    agent("writer", { depends_on: ["reader"] }),
    { id: "test", command: "true", depends_on: ["writer"] },
    { id: "free", command: "true", depends_on: ["writer"], sandbox: false },
    { id: "ok", type: "approve", depends_on: ["test"] },
    { id: "deploy", command: "true", depends_on: ["ok"] },
  ];
  const backends = {
    script: {
      type: "command",
      command: "echo noted > out/$BATON_STEP.md; touch $BATON_STEP 2>&1 && echo wrote || true",
    },
  };
  const repo = confined(project(steps, {}, { "baton.yaml": stringify({ backend: "script", backends }) }));
  await repo.json("run", "w");
  const done = (await repo.json("approve", "last")).steps;
  const expected = { before: false, reader: true, writer: true, test: true, free: false, ok: undefined, deploy: false };
  expect(Object.fromEntries(Object.entries(done).map(([id, { sandboxed }]) => [id, sandboxed]))).toEqual(expected);
  expect([done.reader.output, done.writer.output]).toEqual([expect.stringContaining("Read-only file system"), "wrote"]);
  expect(repo.read("out/reader.md")).toBe("noted\n");
  const { checks } = await repo.json("doctor");
  expect(checks).toContainEqual(
    expect.objectContaining({ area: "sandbox", message: expect.stringContaining("starts a sandbox") }),
  );
});

sandboxTest.each(["worktree", "checkout"])(
  "when Baton is killed in a %s, the step's commits are kept and what it planted is disarmed",
  async (workspace) => {
    const first = "echo a > a; git add a; git commit -qm Mine; git init -q nest; echo read''y; sleep 60";
    const repo = inSandbox({ act: `test -e a || { ${first}; }; git log -1 --format=%s; ls -A nest` }, { workspace });
    const { child, done, printed } = repo.start("run", "w", "--verbose");
    await printed("ready");
    child.kill("SIGKILL");
    await done;
    const { steps, stderr } = await repo.json(workspace === "worktree" ? "resume" : "abort", "last");
    expect(stderr).toContain("The interrupted step left nest/.git");
    if (workspace === "worktree") expect(steps.act.output).toMatch(/^Mine\n\.git\.disabled/);
    else expect([repo.git("log", "--format=%s"), repo.has("nest/.git")]).toEqual(["Start", false]);
    expect(repo.git("log", "--format=%s", "--branches=baton/*")).toBe("Mine\nStart");
  },
);
