import { execFileSync, spawn } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { runReused } from "./reused.ts";

export const ROOT = resolve(import.meta.dirname, "../..");
/** CI sets BATON_TEST_BUNDLES to test the committed bundles; otherwise tests run what `npm run compile` built. */
const bundles = Boolean(process.env.BATON_TEST_BUNDLES);
export const CLI = join(ROOT, bundles ? "dist/cli/index.js" : "test/support/programs/cli.cjs");
export const ACTION = join(ROOT, bundles ? "dist/action/index.js" : "test/support/programs/action.cjs");

/** The only programs that Baton and its steps can find in a test, so no agent CLI or `gh` on the machine is used. */
const PROGRAMS =
  `[ awk base64 basename bash cat chmod cmp cp curl cut date diff dirname du env expr false find git grep gzip head
  hostname kill ln ls mkdir mkfifo mktemp mv nohup od printenv printf ps pwd readlink rm rmdir sed seq sh sleep sort stat
  tail tar tee test touch tr true uname uniq wc xargs yes`.split(/\s+/);

const located = PROGRAMS.flatMap((name) => {
  const folder = process.env.PATH.split(delimiter).find((candidate) => existsSync(join(candidate, name)));
  return folder ? [[name, join(folder, name)]] : [];
});

export function scratchDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "baton-test-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

/** An environment with a new HOME, no git identity, no key and no token. `bin` is its only PATH entry. The sandbox is off: see sandbox.ts. */
export function cleanEnvironment() {
  const home = scratchDir();
  const bin = join(home, "bin");
  mkdirSync(bin);
  for (const [name, path] of [...located, ["node", process.execPath]]) symlinkSync(path, join(bin, name));
  writeFileSync(join(bin, "baton"), `#!/bin/sh\nexec node '${CLI}' "$@"\n`, { mode: 0o755 });
  writeFileSync(
    join(home, ".gitconfig"),
    "[gc]\nauto = 0\n[maintenance]\nauto = false\n[init]\ndefaultBranch = main\n",
  );
  return { HOME: home, PATH: bin, LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1", BATON_SANDBOX: "off" };
}

export const IDENTITY = {
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
};

const withJson = (result) => ({
  ...result,
  get json() {
    return JSON.parse(result.stdout);
  },
});

/** Starts a program. `done` gives its exit code and output; `printed(text)` waits until it has printed that. */
export function start(program, args, { stdin = "", ...options }) {
  const child = spawn(program, args, options);
  const output = { stdout: "", stderr: "" };
  const waiting = new Set();
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
      for (const check of waiting) check();
    });
  }
  child.stdin.on("error", () => {}).end(stdin);
  const done = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => resolve(withJson({ code, signal, ...output })));
  });
  onTestFinished(async () => {
    child.kill("SIGTERM");
    await done;
  });
  const printed = (text) =>
    new Promise((resolve, reject) => {
      const check = () => (output.stdout + output.stderr).includes(text) && resolve();
      waiting.add(check);
      check();
      done.then(() => reject(new Error(`ended without printing "${text}":\n${output.stdout}${output.stderr}`)));
    });
  return { child, done, printed };
}

/**
 * Runs "cli" or "action" to its end, in a reused process where that makes no difference. A crash needs a process of its
 * own, and so do an input and Node's own variables. So does everything in a test of the bundles.
 */
export function finish(program, path, args, options) {
  const isOwn =
    bundles || options.stdin || Object.keys(options.env).some((name) => /^(NODE_|BATON_CRASH_AT)/.test(name));
  if (isOwn) return start(process.execPath, [path, ...args], options).done;
  return runReused(program, path, args, options).then(withJson);
}

/** A folder, and the built CLI and real git to use in it. */
export class Folder {
  cli = CLI;

  constructor(dir = scratchDir(), env = cleanEnvironment()) {
    this.dir = dir;
    this.env = env;
  }

  path(name) {
    return resolve(this.dir, name);
  }

  /** Files that start with `#!` are made executable. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
    }
    return this;
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  has(name) {
    return existsSync(this.path(name));
  }

  git(...args) {
    const options = { cwd: this.dir, env: { ...this.env, ...IDENTITY }, encoding: "utf8", stdio: "pipe" };
    return execFileSync("git", args, options).trimEnd();
  }

  commit(files = {}, message = "Change files") {
    this.write(files).git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
    return this;
  }

  /** The CLI in a process of its own, to watch or signal. `start("run", "x", {env, cwd, stdin})`: the options are optional. */
  start(...args) {
    const options = this.#takeOptions(args);
    return start(process.execPath, [this.cli, ...args], options);
  }

  /** The CLI's result. It takes the same arguments as `start`. */
  baton(...args) {
    const options = this.#takeOptions(args);
    return finish("cli", this.cli, args, options);
  }

  #takeOptions(args) {
    const { env, cwd = ".", stdin } = typeof args.at(-1) === "object" ? args.pop() : {};
    return { cwd: this.path(cwd), env: { ...this.env, ...env }, stdin };
  }
}

/** A repository with these files in its first commit. */
export function scratchRepo(files = {}) {
  const repo = new Folder();
  repo.git("init", "-q");
  return repo.commit(files, "Start");
}

/** Gives `repo` a bare `origin` that holds its main branch, and returns its path. */
export function addOrigin(repo) {
  const origin = scratchDir();
  repo.git("init", "-q", "--bare", origin);
  repo.git("remote", "add", "origin", origin);
  repo.git("push", "-q", "-u", "origin", "main");
  return origin;
}

export function cloneOf(origin, ...flags) {
  const clone = new Folder();
  clone.git("clone", "-q", ...flags, origin, ".");
  return clone;
}
