// Takes a confined step's commits, branches and staged changes into the real repository. Git never reads the private
// folder outside a sandbox: all that crosses is a list of names and a pack, and both are checked.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { type Git, NO_HOOKS } from "./git.js";
import { type GitState, MERGE_FILES, refsIn } from "./private-folder.js";
import type { Repository } from "./repository.js";

/** For a sandbox with the private folder as GIT_DIR. Prints names with their ids, an empty line, and a pack. */
export const EXPORT_SCRIPT = `
list=$(
  git for-each-ref --format='%(refname) %(objectname)' refs/heads refs/tags
  for name in HEAD MERGE_HEAD; do echo "$name $(git rev-parse -q --verify $name)"; done
  git rev-list -g refs/stash 2>/dev/null | { n=0; while read -r id; do echo "stash/$((n++)) $id"; done; } || true
  staged=$(git write-tree 2>/dev/null) || staged=
  first=$(GIT_INDEX_FILE=$GIT_DIR/first-index git write-tree 2>/dev/null) || first=
  [ "$staged" = "$first" ] || echo "index $staged"
)
echo "$list"
echo "on $(git symbolic-ref -q HEAD)"
for name in ${MERGE_FILES.join(" ")}; do [ -e "$GIT_DIR/$name" ] || echo "without $name"; done
echo
{
  while read -r name id; do [[ -z $id || $name == refs/tags/* ]] || echo "$id"; done <<< "$list"
  while read -r id; do echo "^$id"; done
} | git pack-objects --revs --local --stdout -q`;

const EMPTY_PACK_BYTES = 44;
const HEADS = "refs/heads/";

export interface Limits {
  /** The commit that the run began on. */
  base: string;
  /**
   * The branches that the run has made or worked on, by full name. No other that exists is moved. Each has the commit
   * where a sandbox first met it. A step may rewrite only what came after that, or after `base`.
   */
  branches: Map<string, string>;
}

/** Gives notes on what stayed behind, and adds new branches to `limits`. Throws if HEAD cannot follow the step. */
export async function importWork(
  repo: Repository,
  before: GitState,
  exported: Buffer,
  limits: Limits,
): Promise<string[]> {
  const { git } = repo;
  const listing = await unpack(git, exported);
  const after = refsIn(listing);
  const head = after.get("HEAD");
  if (!head) throw new UserError("the step left HEAD on no commit");
  const changed = [...after].filter(([name, id]) => name.startsWith("refs/") && before.refs.get(name) !== id);
  const notes: string[] = [];
  const moves = new Map<string, string>();
  for (const [name, id] of changed) {
    const obstacle = await obstacleTo(git, name, id, before, limits);
    if (obstacle) notes.push(`the sandbox did not let ${name} change: ${obstacle}`);
    else moves.set(name, id);
  }
  const on = /^on (\S+)$/m.exec(listing)?.[1];
  const mayBeOn = on && (moves.get(on) ?? (limits.branches.has(on) && before.refs.get(on))) === head;
  const branch = mayBeOn ? on : undefined;
  if (on && !branch) notes.push(`HEAD is left on no branch, and not on ${on}`);

  const movesHead = head !== before.head || branch !== before.branch;
  if ((movesHead || after.has("index")) && (await git.text(["rev-parse", "HEAD"])) !== before.head) {
    const hint = "Its files are kept. Order the steps that commit with `depends_on`.";
    throw new UserError("something else committed in the workspace while the step did", hint);
  }
  const quiet = (...args: string[]) => [...NO_HOOKS, "-c", "core.fsmonitor=false", ...args];
  const updates = [...moves].map(([name, id]) => {
    const old = before.refs.get(name);
    return old ? `update ${name} ${id} ${old}\n` : `create ${name} ${id}\n`;
  });
  if (updates.length > 0)
    await git.text(quiet("update-ref", "-m", "baton: a step's work", "--stdin"), { input: updates });
  for (const name of moves.keys()) if (!limits.branches.has(name)) limits.branches.set(name, before.head);
  if (branch && branch !== before.branch) await git.text(quiet("symbolic-ref", "HEAD", branch));
  if (!branch && movesHead) await git.text(quiet("update-ref", "--no-deref", "HEAD", head));
  // An index with conflicts has no tree.
  const staged = after.get("index") ?? (/^index $/m.test(listing) && movesHead && head);
  if (staged) await git.text(quiet("read-tree", "--reset", "--no-recurse-submodules", staged));
  for (const name of MERGE_FILES.filter((name) => staged && listing.includes(`\nwithout ${name}`)))
    rmSync(join(repo.gitDir, name), { force: true });
  // A later step may finish a merge that this one began.
  const merging = after.get("MERGE_HEAD");
  if (merging) await git.text(quiet("update-ref", "MERGE_HEAD", merging));
  // A stash may hold the person's own edits.
  for (const [, id] of [...after].filter(([name]) => name.startsWith("stash/")).reverse()) {
    await git.text(quiet("stash", "store", "-m", "left by a Baton step", id));
    notes.push(`the step left a stash, ${id.slice(0, 7)}: \`git stash list\` shows it`);
  }
  return notes;
}

/** Stores the objects, and gives the list of names. */
async function unpack(git: Git, exported: Buffer): Promise<string> {
  const split = exported.indexOf("\n\n");
  const pack = exported.subarray(split + 2);
  if (pack.length > EMPTY_PACK_BYTES) await git.bytes(["index-pack", "--stdin", "--strict"], { input: pack });
  return exported.subarray(0, split).toString();
}

/** For when HEAD must not move. If the step made commits, gives a new branch that holds them. */
export async function keepCommits({ git }: Repository, before: GitState, exported: Buffer, prefix: string) {
  const head = refsIn(await unpack(git, exported)).get("HEAD");
  if (!head || head === before.head) return undefined;
  const branch = `${prefix}-${head.slice(0, 8)}`;
  await git.text([...NO_HOOKS, "update-ref", "-m", "baton: a step's work", HEADS + branch, head]);
  return branch;
}

async function obstacleTo(git: Git, name: string, id: string, before: GitState, limits: Limits) {
  if (!name.startsWith(HEADS)) return "only branches come back";
  const old = before.refs.get(name);
  const short = name.slice(HEADS.length);
  // Git would take such a branch for the ref that the person means.
  if (!old) return before.refs.has(`refs/remotes/${short}`) || /^refs\//.test(short) ? "its name is taken" : undefined;
  const first = limits.branches.get(name);
  if (!first) return "it is not this run's branch";
  const holds = async (commit: string) => (await git.run(["merge-base", "--is-ancestor", commit, id])).code === 0;
  return (await holds(old)) || (await holds(first)) || (await holds(limits.base))
    ? undefined
    : "it would lose commits from before the run";
}
