// The command that commits and pushes what `init` set up, and none of the checkout's other work.
import { posix, relative, sep } from "node:path";
import { shellQuoted } from "../../base/text/plain.js";
import { Git } from "../../clients/git/git.js";
import { ACTIONS_FOLDER, PLACED_ACTION } from "../../workflow/compile/wiring.js";
import { WORKFLOWS_FOLDER } from "../../workflow/language/paths.js";
import { type Project, settingsFileOf } from "../../workflow/project/project.js";
import { HOST_SKILLS } from "./skill.js";

/** Nothing if all is committed. The paths start from the current folder. */
export async function commitAdvice({ root, cwd, read }: Project, written: string[]): Promise<string | undefined> {
  const git = new Git(root);
  const isPending = async (path: string) => (await git.text(["status", "--porcelain", "-uall", "--", path])) !== "";
  // The whole of workflows/, since the compiled files are stale without their sources.
  const needed = [settingsFileOf(read)?.path ?? [], WORKFLOWS_FOLDER, `${ACTIONS_FOLDER}/baton*`, PLACED_ACTION].flat();
  const paths: string[] = [];
  for (const path of [...needed, ...HOST_SKILLS.map(posix.dirname)]) {
    // Many ignore an agent's folder on purpose. If they ignore a file that is needed, `git add` should tell them.
    const isNeeded = needed.includes(path) && written.some((file) => file.startsWith(path.replace("*", "")));
    if (isNeeded || (await isPending(path))) paths.push(path);
  }
  if (paths.length === 0) return undefined;
  const up = relative(cwd, root).split(sep);
  const words = paths
    .map((path) => posix.join(...up, path))
    .map((path) => (/^[\w./-]+$/.test(path) ? path : shellQuoted(path)))
    .join(" ");
  const hasStaged = (await git.text(["diff", "--cached", "--name-only"])) !== "";
  return `git add ${words} && git commit -m 'Set up Baton'${hasStaged ? ` -- ${words}` : ""} && git push`;
}
