// What the benchmark and the soak share: scratch repositories, a clean environment and seeded chance.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "..");
export const BUNDLED_CLI = join(ROOT, "dist/cli/index.js");

export function scratchDir() {
  return realpathSync(mkdtempSync(join(tmpdir(), "baton-bench-")));
}

/** Nothing is inherited but PATH: NODE_EXTRA_CA_CERTS alone can double the time that Node takes to start. */
export function environment(home) {
  return { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1", BATON_SANDBOX: "off" };
}

export function git(folder, args, input) {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.invalid"];
  const options = {
    cwd: folder,
    env: environment(folder),
    input,
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: "pipe",
  };
  // A large commit would start a collection in the background, which would be timed too.
  return execFileSync("git", [...identity, "-c", "gc.auto=0", ...args], options);
}

/** Files that start with `#!` are made executable. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** Makes `folder` a repository with these files in its first commit. */
export function makeRepository(folder, files) {
  writeFiles(folder, files);
  git(folder, ["init", "-q", "-b", "main", "--template="]);
  git(folder, ["add", "-A"]);
  git(folder, ["commit", "-q", "-m", "Start"]);
  return folder;
}

export function seeded(seed) {
  let drawn = 0;
  const share = () => createHash("sha256").update(`${seed}:${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (least, most) => least + Math.floor(share() * (most - least + 1));
  return { share, between, chance: (odds) => share() < odds, pick: (list) => list[between(0, list.length - 1)] };
}

export function refuse(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

export function requireCli(path) {
  if (!existsSync(path)) refuse(`there is no ${path}. Make it with: npm run bundle`);
  return resolve(path);
}
