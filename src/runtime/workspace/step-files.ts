// Tells what each step changed in a folder that is the run's own, and keeps agents that write at once apart.

import { type CheckoutStatus, type Position, readStatus, uncommitted } from "../../clients/git/checkout.js";
import { commitTree } from "../../clients/git/commit.js";
import type { Git } from "../../clients/git/git.js";
import { objectsGit } from "../../clients/git/guarded.js";
import { STEP_FILES } from "../../clients/git/journal.js";
import { joinHeads, mergeTrees } from "../../clients/git/merges.js";
import { setRefs, tipOf } from "../../clients/git/refs.js";
import { changesBetween, pathsBetween, statOf, writeChanges } from "../../clients/git/trees.js";
import { pointHead, submodulesOf } from "../../clients/git/worktrees.js";
import type { Draft } from "../executor/results.js";
import type { LocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { asIfIn, Copies, fill } from "./copies.js";
import { named, signaturesOf } from "./files.js";
import { ownPaths } from "./own-work.js";
import { workIn } from "./work-tree.js";

export function isSame(a: Position, b: Position): boolean {
  return a.tree === b.tree && a.head === b.head && a.branch === b.branch;
}

export class StepFiles {
  /** The states that no snapshot has carried yet. Only this process knows which secrets to look for in them. */
  readonly unsent: Position[] = [];
  readonly copies: Copies;
  private queue: Promise<unknown> = Promise.resolve();
  private acting = 0;
  private tip: string | undefined;
  /** The last look at the files, so that a step which changed none costs one `git status`. */
  private lastLook: { stamp: string; position: Position } | undefined;

  constructor(
    private readonly run: Run,
    private readonly git: Git,
    private readonly local: LocalWorkspace,
    private readonly save: () => void,
  ) {
    this.copies = new Copies(run, git.cwd);
  }

  /** Looks and merges take turns. */
  inTurn<T>(task: () => Promise<T>): Promise<T> {
    const done = this.queue.then(task);
    this.queue = done.catch(() => {});
    return done;
  }

  private async look(): Promise<{ position: Position; status: CheckoutStatus }> {
    const { git, local } = this;
    const status = await readStatus(git, { refresh: this.acting === 0 });
    const stamps = ownPaths(git.cwd, local, status).map((path) => {
      const stat = statOf(git.cwd, path);
      return [path, stat?.ctimeMs, stat?.size];
    });
    const stamp = JSON.stringify([status.head, status.branch, stamps]);
    if (this.lastLook?.stamp !== stamp || status.submodules.length > 0) {
      const { head, branch, tree } = await workIn(this.run, git, local, status);
      this.lastLook = { stamp, position: { head, branch, tree } };
    }
    return { position: this.lastLook.position, status };
  }

  /** Keeps git from collecting these files. Gives a commit of the last. */
  async keep(...positions: Position[]): Promise<string | undefined> {
    const { git } = this.run.environment.repo;
    const ref = STEP_FILES + this.run.journal.name;
    this.tip ??= await tipOf(git, ref);
    for (const position of positions.filter((one) => one !== this.unsent.at(-1))) {
      const parents = this.tip ? [position.head, this.tip] : [position.head];
      this.tip = await commitTree(git, position.tree, parents, `Files of run ${this.run.id}`);
      this.unsent.push(position);
    }
    await setRefs(git, [[ref, this.tip]]);
    return this.tip;
  }

  private async changed(before: Position, after: Position): Promise<Pick<Draft, "files" | "tree">> {
    if (isSame(before, after)) return { tree: after.tree };
    await this.keep(before, after);
    this.local.position = after;
    this.save();
    return { files: { before, after }, tree: after.tree };
  }

  /** Of commands that act at the same time, the one that ends first is credited with all changes so far. */
  async inPlace(act: (folder: string) => Promise<Draft>): Promise<Draft> {
    await this.inTurn(async () => {
      this.local.position ??= (await this.look()).position;
      this.acting++;
    });
    const draft = await act(this.git.cwd).finally(() => this.acting--);
    return this.inTurn(async () => {
      const { position } = await this.look();
      return { ...draft, ...(await this.changed(this.local.position ?? position, position)) };
    });
  }

  async inCopy(act: (folder: string) => Promise<Draft>): Promise<Draft> {
    const { run, git, local, copies } = this;
    const copy = await copies.take((await this.inTurn(() => this.look())).position.head);
    const from = await this.inTurn(async () => {
      const { position, status } = await this.look();
      const own = new Set(ownPaths(git.cwd, local, status));
      const paths = [...status.ignored, ...status.nested, ...uncommitted(status).filter((path) => !own.has(path))];
      await fill(copy, position, { paths, submodules: (await submodulesOf(git)).map(({ path }) => `${path}/`) });
      const made = Object.keys(local.made ?? {}).filter((path) => !own.has(path));
      return { position, made: signaturesOf(copy.git.cwd, made) };
    });
    const draft = asIfIn(git.cwd, copy, await act(copy.git.cwd));
    const status = await readStatus(copy.git);
    const work = await workIn(run, copy.git, { ...local, made: from.made }, status);
    const merged = new Set(await pathsBetween(git, from.position.tree, work.tree));
    const others = copy.mirror.changes([...status.ignored, ...status.nested], merged);
    return this.inTurn(async () => {
      const clashes = copy.mirror.conflicts(others);
      const result = await this.merge(from.position, work, clashes);
      if (clashes.length === 0) await copy.mirror.giveBack(others);
      copies.release(copy);
      return { ...draft, ...result };
    });
  }

  private async merge(from: Position, theirs: Position, clashes: string[]): Promise<Partial<Draft>> {
    const objects = objectsGit(this.run.environment.repo);
    const { position: ours } = await this.look();
    const files = await mergeTrees(objects, from.tree, ours.tree, theirs.tree);
    files.conflicts.push(...clashes);
    const { head, conflicts } =
      files.conflicts.length > 0 || theirs.head === from.head
        ? { head: ours.head, conflicts: files.conflicts }
        : await joinHeads(objects, ours.head, theirs.head);
    if (conflicts.length > 0) {
      const commit = (await this.keep(theirs))?.slice(0, 12);
      const message = `its changes conflict with another step's in: ${named(conflicts)}. They are kept as commit ${commit}`;
      return { error: { message, retryable: true } };
    }
    const after = { head, branch: ours.branch, tree: files.tree };
    await writeChanges(this.git, await changesBetween(objects, ours.tree, after.tree));
    if (head !== ours.head) await pointHead(this.git, after);
    return this.changed(ours, after);
  }
}
