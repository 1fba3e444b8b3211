// Installs the package as a user would, so it needs dist/ from `npm run bundle`.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Folder, ROOT, scratchDir, scratchRepo, start } from "../support/scratch.js";

const THIS_NODE = dirname(process.execPath);
const NODE_24 = process.env.BATON_NODE24;

/** A repository of the working tree's files, as a commit of them would be. */
function source() {
  expect(existsSync(join(ROOT, "dist/cli/index.js")), "run `npm run bundle` first").toBe(true);
  const copy = new Folder();
  const listing = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const name of String(listing).split("\0")) {
    if (name !== "" && existsSync(join(ROOT, name))) cpSync(join(ROOT, name), copy.path(name));
  }
  copy.git("init", "-q");
  return copy.commit();
}

async function ending(code, program, args, options) {
  const result = await start(program, args, options).done;
  expect(result.code, result.stdout + result.stderr).toBe(code);
  return result;
}

async function tryOut(prefix, nodeFolder) {
  const repo = scratchRepo({ "README.md": "A project\n" });
  rmSync(join(repo.env.PATH, "node"));
  symlinkSync(join(nodeFolder, "node"), join(repo.env.PATH, "node"));
  const here = { cwd: repo.dir, env: repo.env };
  const baton = async (code, ...args) =>
    (await ending(code, join(prefix, "bin/baton"), [...args, "--json"], here)).json;

  await baton(0, "init");
  repo.commit();
  expect((await baton(0, "run", "hello")).status).toBe("success");
  const { run } = await baton(3, "run", "repo-report");
  expect((await baton(0, "approve", run)).status).toBe("success");
  expect((await baton(0, "validate", "full-review")).diagnostics).toEqual([]);
  expect((await baton(0, "community", "list")).map(({ name }) => name)).toContain("repo-report");
  await baton(0, "dashboard", "--out", "runs.html");
  expect(repo.read("runs.html")).toContain(run);

  const [, entry] = /main: *["']?([\w./-]+)/.exec(repo.read(".github/actions/baton/action.yml"));
  const env = { ...repo.env, INPUT_MODE: "?" };
  const { stdout } = await ending(1, "node", [`.github/actions/baton/${entry}`], { ...here, env });
  expect(stdout).toContain('there is no mode "?"');
}

// Each Node's npm does one install, which takes most of the time. Both Nodes then run both.
test.each([
  ["npm pack", THIS_NODE, async (npm, dir) => join(dir, (await npm(dir, "pack", "--silent")).stdout.trim())],
  ["a git URL", NODE_24, async (_, dir) => `git+file://${dir}`],
])("installed from %s, it sets a repository up and runs, on this Node and on Node 24", async (_, installer, specOf) => {
  expect(NODE_24, "set BATON_NODE24 to the folder that holds Node 24").toBeTruthy();
  expect(String(execFileSync(join(NODE_24, "node"), ["-v"]))).toMatch(/^v24\./);
  const env = { ...process.env, PATH: installer + delimiter + process.env.PATH, npm_config_update_notifier: "false" };
  const npm = (cwd, ...args) => ending(0, "npm", args, { cwd, env });
  const [prefix, { dir }] = [scratchDir(), source()];
  const flags = ["--global", "--prefix", prefix, "--prefer-offline", "--no-audit", "--no-fund"];
  await npm(prefix, "install", ...flags, await specOf(npm, dir));
  rmSync(dir, { recursive: true });

  const installed = new Folder(join(prefix, "lib/node_modules/baton-workflows"), {});
  for (const name of ["schema/workflow.schema.json", "schema/settings.schema.json", "community-index.json"]) {
    expect(installed.read(name)).toBe(readFileSync(join(ROOT, name), "utf8"));
  }
  // The bundles hold every library.
  expect(installed.has("node_modules")).toBe(false);
  for (const nodeFolder of [THIS_NODE, NODE_24]) await tryOut(prefix, nodeFolder);
});
