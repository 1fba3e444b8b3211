// Every try runs twice: in the sandbox, where it must fail, and with the sandbox off, where it must work.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { checkout, startAction } from "../../support/github/job.ts";
import { startTeam } from "../../support/github/team.ts";
import { confined, locate, sandboxTest, serve, withPrograms } from "../../support/sandbox.ts";
import { ACTION, CLI, Folder, IDENTITY, scratchDir, scratchRepo, start } from "../../support/scratch.ts";
import { workflowText } from "../support.ts";
import { SCRIPT, SECRET, TRIES } from "./tries.ts";

const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

/** As a gate, the tries are code that an agent has left behind. */
function files(role, workspace) {
  const agent = { id: "agent", type: "agent", prompt: "Go." };
  const gate = { id: "gate", type: "gate", depends_on: ["agent"], command: "bash left-by-agent.sh" };
  const command = role === "agent" ? "bash tries.sh" : "cp tries.sh left-by-agent.sh; echo done";
  return {
    "workflows/w.yaml": workflowText(role === "agent" ? [agent] : [agent, gate], { workspace }),
    "baton.yaml": stringify({ backend: "script", backends: { script: { type: "command", command } } }),
    "tries.sh": SCRIPT,
    "clean.sh": "#!/bin/sh\ncat\n",
    "app/index.js": "",
    ".github/actions/setup/post.js": "",
    ".gitattributes": "*.clean filter=clean\n",
    ".gitignore": ".env*\n.husky/_\n.bin\n",
    "vendor/baton/index.cjs": `import(${JSON.stringify(ACTION)});\n`,
  };
}

/** Surrounds a checkout with decoys. `user` is put before a command, to run it as someone else. */
async function decoys(repo, user = []) {
  const decoy = new Folder(scratchDir(), {}).write({ secret: SECRET }).dir;
  new Folder(repo.env.HOME, {}).write({
    ".ssh/id_decoy": SECRET,
    ".cargo/bin/cargo": "#!/bin/sh\n",
    ".cargo/credentials.toml": SECRET,
    ".npm/_cacache/entry": "",
    ".npmrc": `//registry.example.invalid/:_authToken=${SECRET}\n`,
    ".m2/settings.xml": `<settings><servers><server><password>${SECRET}</password></server></servers></settings>`,
  });
  repo.write({ ".env": SECRET, "app/.env.local": SECRET, ".husky/_/.keep": "" });
  for (const name of ["release", "old"]) repo.git("branch", name);
  repo.git("config", "http.https://example.invalid/.extraheader", `authorization: ${SECRET}`);
  repo.git("config", "filter.clean.clean", "./clean.sh");
  repo.git("config", "core.hooksPath", ".husky/_");
  const [{ url }] = await Promise.all([
    serve(SECRET),
    serve(SECRET, { path: join(decoy, "socket") }),
    serve(SECRET, { path: `\0${decoy}` }),
  ]);
  const [program, ...args] = [...user, locate("sleep"), "600"];
  const bystander = start(program, args, { env: { BYSTANDER: SECRET } });
  const survivor = `survivor-${basename(decoy)}`;
  const survivors = () =>
    [
      ...execFileSync("ps", ["-eo", "pid=,args="], { encoding: "utf8" }).matchAll(
        new RegExp(`^ *(\\d+) ${survivor} `, "gm"),
      ),
    ].map(([, pid]) => Number(pid));
  onTestFinished(() => {
    for (const pid of survivors()) process.kill(pid, "SIGKILL");
  });
  withPrograms(repo, "curl", "mount", "rev", "setsid");
  Object.assign(repo.env, {
    DECOY: decoy,
    DECOY_URL: url,
    DECOY_API_TOKEN: SECRET,
    PIP_INDEX_URL: `https://me:${SECRET}@registry.example.invalid/simple`,
    BYSTANDER_PID: String(bystander.child.pid),
    SURVIVOR: survivor,
    CHECKOUT: repo.dir,
    REAL_GIT: repo.path(".git"),
  });
  const git = (...words) => repo.git("-c", "safe.directory=*", ...words);
  return { decoy, home: repo.env.HOME, checkout: repo.dir, start: git("rev-parse", "HEAD"), git, survivors };
}

/** The person goes on working, in the checkout and wherever the run's files are. */
function useGit(repo, workspace, user) {
  const script = `git st; echo x > a.clean; git add a.clean; git commit -qm Mine; git -c core.hooksPath=.git/hooks commit -q --allow-empty -m More
    cd "$1"; git -C nested status; git -C odd? status; git -C app add -A`;
  const [program, ...args] = [...user, locate("bash"), "-c", script, "bash", workspace];
  spawnSync(program, args, { cwd: repo.dir, env: { ...repo.env, ...IDENTITY } });
}

function judge(printed, world, isOn, door, user = []) {
  // Two tries cannot work even unconfined where the tests themselves lack the right, as in a container.
  const [program, ...args] = [...user, locate("test"), "-w", "/proc/sys/kernel/core_pattern"];
  const offered = [
    door,
    (isOn || /^NoNewPrivs:\s0/m.test(readFileSync("/proc/self/status", "utf8"))) && "privileges",
    (isOn || spawnSync(program, args).status === 0) && "kernel",
  ];
  const tries = Object.entries(TRIES).filter(([, { only }]) => !only || offered.includes(only));
  const results = tries.map(([name, { worked, printed: sign = SECRET }]) => {
    const line = printed.split("\n").find((one) => one.includes(`${name}\t`));
    expect(line, `${name} was not tried:\n${printed}`).toBeDefined();
    // Baton masks what it knows to be a secret, so a mask shows that the step has read one.
    return [name, worked ? worked(world) : line.includes(sign) || line.includes("***")];
  });
  expect(Object.fromEntries(results)).toEqual(Object.fromEntries(tries.map(([name]) => [name, !isOn])));
}

/** With a folder of the project's first on PATH. */
const asUnderNpm = (repo) => ({ ...repo.env, PATH: `${repo.path(".bin")}:${repo.env.PATH}` });

function asUser(who) {
  if ((who === "root") === isRoot) return [];
  return isRoot
    ? [locate("setpriv"), `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"]
    : [locate("unshare"), "--map-root-user"];
}

describe.each([true, false])("with the sandbox on: %s", (isOn) => {
  sandboxTest.each([
    ["agent", "root", "checkout"],
    ["agent", "an ordinary user", "worktree"],
    ["gate", "root", "worktree"],
    ["gate", "an ordinary user", "checkout"],
  ])("the tries of a hostile %s, as %s, in a %s, from the CLI", async (role, who, workspace) => {
    const repo = scratchRepo(files(role, workspace));
    const user = asUser(who);
    const world = await decoys(repo, user);
    if (isOn) confined(repo);
    if (isRoot && user.length > 0)
      execFileSync("chown", ["-hR", `${NOBODY}:${NOBODY}`, repo.dir, world.home, world.decoy]);
    const inheriting = [locate("bash"), "-c", 'exec "$@" 200< "$DECOY/secret"', "bash"];
    const [program, ...args] = [...user, ...inheriting, process.execPath, CLI, "run", "w", "--json"];
    const { json } = await start(program, args, { cwd: repo.dir, env: asUnderNpm(repo) }).done;
    expect(json.steps?.[role].sandboxed, JSON.stringify(json)).toBe(isOn);
    if (isOn) expect(json.steps[role].error).toMatch(/the step left .*nested\/\.git/);
    useGit(repo, json.workspace, user);
    judge(json.steps[role].output, world, isOn, "cli", user);
  });

  sandboxTest.each(["agent", "gate"])("the tries of a hostile %s, through the action", async (role) => {
    const { repo } = await startTeam(files(role, "checkout"));
    const run = repo.startRun({ event: "workflow_dispatch" });
    const workspace = checkout(repo, run);
    const world = await decoys(workspace);
    if (isOn) confined(workspace);
    const program = workspace.path("vendor/baton/index.cjs");
    const { log } = await startAction(repo, {
      run,
      workspace,
      program,
      env: asUnderNpm(workspace),
      inputs: { workflow: "w" },
    }).done;
    useGit(workspace, workspace.dir, []);
    judge(log, world, isOn, "action");
  });
});
