// The git folder that a confined step has in place of the real one. It borrows the real objects and nothing else, so
// the step sees no token and no journal ref, and its hooks and settings are thrown away.

import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { withoutUserInAddresses } from "../../base/secrets/credentials.js";
import type { Git } from "./git.js";
import { quoted } from "./paths.js";
import type { Repository } from "./repository.js";

/** Inside the sandbox. Git LFS looks for `lfs/objects` beside borrowed objects. */
export const BORROWED = "/baton/repository";

/** A merge that was begun outside can be finished inside. */
export const MERGE_FILES = ["MERGE_HEAD", "MERGE_MODE", "MERGE_MSG", "CHERRY_PICK_HEAD", "REVERT_HEAD"];
const OWN_FILES = ["index", "FETCH_HEAD", "ORIG_HEAD", "info/sparse-checkout", ...MERGE_FILES];
const SHARED_FILES = ["shallow", "info/exclude", "info/attributes"];
const KEPT_SETTING =
  /^(user\.(name|email)|core\.(autocrlf|eol|safecrlf|filemode|symlinks|ignorecase|hookspath|sparsecheckout.*|repositoryformatversion)|index\.sparse|extensions\.objectformat|init\.defaultbranch|remote\..*\.(url|fetch)|branch\..*\.(remote|merge)|submodule\..*\.(url|active)|filter\.lfs\..*)$/;

export interface Setting {
  name: string;
  value: string;
  /** The file that sets it, as git names it. */
  file?: string;
}

/** The real repository when a step began. */
export interface GitState {
  head: string;
  branch?: string;
  /** By full name: branches, tags and remote branches. */
  refs: Map<string, string>;
  settings: Setting[];
}

export async function readGitSettings(git: Git): Promise<Setting[]> {
  const listing = await git.text(["config", "--list", "--show-origin", "-z"]);
  return [...listing.matchAll(/(?:file:([^\0]*)|[^\0]*)\0([^\n\0]*)(?:\n([^\0]*))?\0/g)].map(
    ([, file, name = "", value = "true"]) => ({ file, name, value }),
  );
}

export async function readGitState(git: Git, settings: Setting[]): Promise<GitState> {
  const [head, refs] = await Promise.all([
    git.text(["rev-parse", "HEAD", "--symbolic-full-name", "HEAD"]),
    git.text(["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/tags", "refs/remotes"]),
  ]);
  const [commit = "", name = ""] = head.split("\n");
  return { head: commit, branch: name === "HEAD" ? undefined : name, refs: refsIn(refs), settings };
}

/** Reads lines of a name and a commit. */
export function refsIn(text: string): Map<string, string> {
  return new Map([...text.matchAll(/^(\S+) ([0-9a-f]{40,64})$/gm)].map(([, name = "", id = ""]) => [name, id]));
}

/** Gives a test of whether the step has changed the folder. It follows no link, and runs no git there. */
export function makePrivateFolder(
  folder: string,
  { gitDir, commonDir }: Repository,
  state: GitState,
  ignores: string,
): () => boolean {
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  const copy = (from: string, names: string[]) => {
    // Git compares the index's own time with those of the files.
    for (const name of names.filter((name) => existsSync(join(from, name))))
      cpSync(join(from, name), join(folder, name), { preserveTimestamps: true, dereference: true });
  };
  write("HEAD", state.branch ? `ref: ${state.branch}\n` : `${state.head}\n`);
  write("packed-refs", [...state.refs].map(([name, id]) => `${id} ${name}\n`).join(""));
  write("objects/info/alternates", `${BORROWED}/objects\n`);
  write("personal-ignores", ignores);
  write(
    "config",
    configText([...state.settings.filter(({ name }) => KEPT_SETTING.test(name)), ...ownSettings(gitDir)]),
  );
  for (const name of ["refs/heads", "refs/tags"]) mkdirSync(join(folder, name), { recursive: true });
  copy(gitDir, [...OWN_FILES, ...sharedIndexes(gitDir, state)]);
  copy(commonDir, SHARED_FILES);
  if (existsSync(join(folder, "index"))) cpSync(join(folder, "index"), join(folder, "first-index"));
  const stamp = () =>
    ["HEAD", "index", "packed-refs", "refs", "refs/heads", "refs/tags"]
      .map((name) => stampOf(join(folder, name)))
      .join();
  const first = stamp();
  return () => stamp() !== first;
}

function sharedIndexes(gitDir: string, { settings }: GitState): string[] {
  const isSplit = settings.some(({ name }) => name === "core.splitindex");
  return isSplit ? readdirSync(gitDir).filter((name) => name.startsWith("sharedindex.")) : [];
}

function stampOf(path: string): string {
  try {
    const { ino, ctimeNs } = lstatSync(path, { bigint: true });
    return `${ino} ${ctimeNs}`;
  } catch {
    return "";
  }
}

/** The folder is mounted in the real one's place. */
function ownSettings(gitDir: string): Setting[] {
  return [
    { name: "gc.auto", value: "0" },
    { name: "maintenance.auto", value: "false" },
    { name: "core.excludesfile", value: join(gitDir, "personal-ignores") },
  ];
}

function configText(settings: Setting[]): string {
  return settings
    .map(({ name, value }) => {
      const [, section, subsection, key] = /^([^.]*)\.(?:(.*)\.)?(.*)$/s.exec(name) ?? [];
      const header = subsection === undefined ? section : `${section} ${quoted(subsection)}`;
      return `[${header}]\n${key} = ${quoted(withoutUserInAddresses(value))}\n`;
    })
    .join("");
}
