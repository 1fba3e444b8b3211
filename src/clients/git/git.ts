import { spawn, spawnSync } from "node:child_process";
import { codeOf, UserError } from "../../base/errors.js";

export interface GitOptions {
  input?: string | Buffer | Iterable<string | Buffer>;
  env?: Record<string, string>;
}

export interface GitResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

/** Bookkeeping needs no identity from the user, and never borrows theirs. */
export const BOOKKEEPER = { name: "Baton", email: "baton@localhost" };

export const AS_BOOKKEEPER = {
  GIT_AUTHOR_NAME: BOOKKEEPER.name,
  GIT_AUTHOR_EMAIL: BOOKKEEPER.email,
  GIT_COMMITTER_NAME: BOOKKEEPER.name,
  GIT_COMMITTER_EMAIL: BOOKKEEPER.email,
};

/** Bookkeeping is not the user's work, so it fires none of their hooks. */
export const NO_HOOKS = ["-c", "core.hooksPath=/dev/null"];
/** For bookkeeping that must be on the disk when git returns. */
export const DURABLY = [...NO_HOOKS, "-c", "core.fsync=objects,reference"];

export class GitError extends UserError {
  constructor(args: string[], stderr: string) {
    const verb = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith("-"));
    super(`git ${verb} failed: ${stderr.trim().replace(/^(fatal|error): /gm, "")}`);
  }
}

/** Runs git's plumbing in one folder: argument arrays, no prompts, and English messages whatever the locale. */
export class Git {
  constructor(
    readonly cwd: string,
    /** Added to every call; this is how a token reaches git without showing in an argument. */
    readonly env: Record<string, string> = {},
  ) {}

  /** The output less its last newline. A failure throws, with git's own words. */
  async text(args: string[], options?: GitOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, "");
  }

  async bytes(args: string[], options?: GitOptions): Promise<Buffer> {
    const result = await this.run(args, options);
    if (result.code !== 0) throw new GitError(args, result.stderr);
    return result.stdout;
  }

  /** For commands that answer "no" with exit code 1. Any other failure throws. */
  async maybe(args: string[], options?: GitOptions): Promise<string | undefined> {
    const result = await this.run(args, options);
    if (result.code === 1) return undefined;
    if (result.code !== 0) throw new GitError(args, result.stderr);
    return result.stdout.toString().replace(/\n$/, "");
  }

  bytesSync(args: string[]): Buffer {
    const result = spawnSync("git", args, { cwd: this.cwd, env: this.environment(), maxBuffer: Infinity });
    if (result.error) throw cannotRun(result.error);
    if (result.status !== 0) throw new GitError(args, result.stderr.toString());
    return result.stdout;
  }

  run(args: string[], options: GitOptions = {}): Promise<GitResult> {
    return new Promise((resolve, reject) => {
      // In a group of its own, so that Ctrl-C cannot cut a write short.
      const child = spawn("git", args, { cwd: this.cwd, env: this.environment(options.env), detached: true });
      const stdout: Buffer[] = [];
      const stderr: Buffer[] = [];
      child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
      child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
      child.on("error", (error) => reject(cannotRun(error)));
      child.on("close", (code) =>
        resolve({ code: code ?? 128, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
      );
      // When git fails early it stops reading; its exit code tells the story.
      child.stdin.on("error", () => {});
      const { input = [] } = options;
      for (const part of typeof input === "string" || Buffer.isBuffer(input) ? [input] : input) child.stdin.write(part);
      child.stdin.end();
    });
  }

  environment(more: Record<string, string> = {}): NodeJS.ProcessEnv {
    return { ...process.env, LC_ALL: "C", LANGUAGE: "C", GIT_TERMINAL_PROMPT: "0", ...this.env, ...more };
  }
}

function cannotRun(error: Error): Error {
  return codeOf(error) === "ENOENT" ? new UserError("git is not on PATH", "Install git 2.38 or later.") : error;
}

/**
 * Git tells a hook its repository and index through variables, which would follow Baton and its steps into every
 * worktree and scratch repository. A hook runs at the top of its checkout, so the folder says as much.
 */
export function forgetHookRepository(): void {
  for (const name of ["GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"])
    delete process.env[name];
}
