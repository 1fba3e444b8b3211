// Puts a private git folder in a sandbox, and brings the step's work back from it.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import { withoutCredentials } from "../../base/secrets/credentials.js";
import { importLfsObjects } from "../../clients/git/lfs.js";
import {
  BORROWED,
  type GitState,
  makePrivateFolder,
  readGitState,
  type Setting,
} from "../../clients/git/private-folder.js";
import { EXPORT_SCRIPT, importWork, type Limits } from "../../clients/git/private-work.js";
import type { Repository } from "../../clients/git/repository.js";
import { readTextIfPresent } from "../../workflow/project/files.js";
import { bubblewrapArguments, type Launcher } from "./bubblewrap.js";
import type { Grants } from "./grants.js";
import { plainFilesAt } from "./leftovers.js";
import { type Mount, readOnly, writable } from "./mounts.js";

const EXPORTED = "/baton/git";
const EXPORT_LIMITS = { maxBuffer: 2 ** 30, timeout: 120_000, killSignal: "SIGKILL" } as const;

export class PrivateGit {
  readonly mounts: Mount[];
  private readonly folder: string;
  private filled: { state: GitState; hasChanged(): boolean } | undefined;

  constructor(
    private readonly repo: Repository,
    parent: string,
  ) {
    const { root, gitDir, commonDir } = repo;
    this.folder = join(parent, "git");
    mkdirSync(this.folder);
    const modules = join(gitDir, "modules");
    this.mounts = [
      // A step cannot move or replace a mount.
      ...(statSync(join(root, ".git")).isFile() ? [readOnly(join(root, ".git"))] : []),
      writable(gitDir, this.folder),
      readOnly(join(gitDir, "hooks"), join(commonDir, "hooks")),
      readOnly(modules),
      ...configsOfSubmodules(modules).map((path) => readOnly(path, cleanCopy(path, parent))),
      ...borrowedMounts(repo),
    ];
  }

  /** Call it before the step acts. The sandbox may be starting meanwhile. */
  async fill(settings: Setting[], { machine: { env, home }, limits }: Grants): Promise<GitState> {
    const state = await readGitState(this.repo.git, settings);
    if (state.branch && !limits.branches.has(state.branch)) limits.branches.set(state.branch, state.head);
    const hasChanged = makePrivateFolder(this.folder, this.repo, state, personalIgnores(state, env, home));
    this.filled = { state, hasChanged };
    return state;
  }

  /** For when the step has ended. `tools` are the mounts and the PATH that git needs. Gives notes for its report. */
  async bringBack(launcher: Launcher, tools: { mounts: Mount[]; path?: string }, limits: Limits): Promise<string[]> {
    if (!this.filled?.hasChanged()) return [];
    const { state } = this.filled;
    return importWork(this.repo, state, await exportWork(this.repo, this.folder, state, launcher, tools), limits);
  }
}

/** Reads a private git folder, in a sandbox, for `importWork`. */
export async function exportWork(
  repo: Repository,
  folder: string,
  state: GitState,
  launcher: Launcher,
  tools: { mounts: Mount[]; path?: string },
): Promise<Buffer> {
  const mounts = [...tools.mounts, ...borrowedMounts(repo), writable(EXPORTED, folder)];
  const args = bubblewrapArguments(mounts, [launcher.bash, "--norc", "-eo", "pipefail", "-c", EXPORT_SCRIPT]);
  const env = { PATH: tools.path, GIT_DIR: EXPORTED };
  const exporting = promisify(execFile)(launcher.bubblewrap, args, { env, encoding: "buffer", ...EXPORT_LIMITS });
  exporting.child.stdin
    ?.on("error", () => {})
    .end(`${[...new Set([state.head, ...state.refs.values()])].join("\n")}\n`);
  const { stdout } = await exporting.catch((cause: Error & { stderr?: Buffer }) => {
    const reason = cause.stderr?.toString().trim().slice(-300) || "git did not finish";
    throw new UserError(`the step left its git folder unreadable: ${reason}`, undefined, { cause });
  });
  importLfsObjects(repo, plainFilesAt(folder, "lfs/objects"));
  return stdout;
}

function borrowedMounts({ commonDir }: Repository): Mount[] {
  const objects = join(commonDir, "objects");
  return [
    readOnly(`${BORROWED}/objects`, objects),
    readOnly(`${BORROWED}/lfs/objects`, join(commonDir, "lfs/objects")),
    ...alternatesOf(objects).map((path) => readOnly(path)),
  ];
}

/** What the person's git ignores in every repository, which a step must not commit either. */
function personalIgnores({ settings }: GitState, env: Environment, home: string): string {
  const named = settings.findLast(({ name }) => name === "core.excludesfile")?.value.replace(/^~/, () => home);
  return readTextIfPresent(named ?? join(env.XDG_CONFIG_HOME || join(home, ".config"), "git/ignore")) ?? "";
}

/** A clone made with `--reference` borrows objects itself. */
function alternatesOf(objects: string): string[] {
  const file = join(objects, "info/alternates");
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  return lines.filter((line) => line.startsWith("/"));
}

/** On a runner these hold the job's token. */
function configsOfSubmodules(folder: string): string[] {
  if (!existsSync(folder)) return [];
  if (existsSync(join(folder, "HEAD")))
    return [join(folder, "config"), ...configsOfSubmodules(join(folder, "modules"))];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? configsOfSubmodules(join(folder, entry.name)) : [],
  );
}

function cleanCopy(file: string, parent: string): string {
  const copy = join(mkdtempSync(join(parent, "config-")), "config");
  writeFileSync(copy, withoutCredentials(readFileSync(file, "utf8")));
  return copy;
}
