// A throwaway repository with a throwaway origin, for a workflow's tests.
import { cpSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { readHead, readStatus } from "./checkout.js";
import { AS_BOOKKEEPER, Git } from "./git.js";
import { isRepository } from "./repository.js";

/** Neither the user's hooks nor their signing key are for a test's commits. */
const SETTINGS = {
  "core.hooksPath": "/dev/null",
  "commit.gpgSign": "false",
  "tag.gpgSign": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
};
const CONFIG = Object.entries(SETTINGS).flatMap(([key, value]) => ["-c", `${key}=${value}`]);

/** Makes `folder`/work, holding `files`, or else the checkout at `root` as it is now, and gives its path. */
export async function makeScratchRepo(
  folder: string,
  root: string,
  files: Record<string, string> | undefined,
): Promise<string> {
  const [work, origin] = [join(folder, "work"), join(folder, "origin.git")];
  const outside = new Git(folder, AS_BOOKKEEPER);
  const source = new Git(root);
  const copies = !files && isRepository(root) && (await readHead(source));
  if (copies) await outside.text(["clone", "-q", "--bare", "--shared", "--template=", root, origin]);
  else await outside.text(["init", "-q", "--bare", "--template=", "-b", "main", origin]);
  await outside.text([...CONFIG, "clone", "-q", "--shared", ...CONFIG, origin, work]);
  const git = new Git(work, AS_BOOKKEEPER);
  if (copies) await copyChanges(source, work);
  else {
    await git.text(["symbolic-ref", "HEAD", "refs/heads/main"]);
    for (const [path, text] of Object.entries(files ?? {})) writeInside(work, path, text);
  }
  await git.text(["add", "-A"]);
  await git.text(["commit", "-q", "--allow-empty", "-m", "Start"]);
  const branch = (await readHead(git))?.branch ?? "main";
  await git.text([...CONFIG, "push", "-q", "-f", "-u", "origin", `HEAD:refs/heads/${branch}`]);
  return work;
}

async function copyChanges(source: Git, work: string): Promise<void> {
  const { changed, untracked } = await readStatus(source);
  for (const path of [...changed, ...untracked]) {
    const [from, to] = [join(source.cwd, path), join(work, path)];
    rmSync(to, { recursive: true, force: true });
    if (lstatSync(from, { throwIfNoEntry: false })) cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  }
}

function writeInside(work: string, path: string, text: string): void {
  const file = resolve(work, path);
  if (/^(\.\.|\.git)(\/|$)/i.test(relative(work, file)))
    throw new UserError(`the file ${path} is not inside the test's repository`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}
