// Someone who works in a clone while its runs act and pause. None of it is the run's.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { environment, scratchDir } from "../scratch.mjs";

/** Every text of theirs starts so. */
const MINE = /MINE-[\w-]+/g;
export const FIRST_FILES = { "notes.txt": "notes\n", ".gitignore": ".env\n" };
export const SHELL_SECRETS = { DEPLOY_TOKEN: "MINE-secret-of-the-shell" };
const IDENTITY = ["-c", "user.name=Person", "-c", "user.email=person@example.invalid"];

function run(cwd, args, input) {
  return spawnSync("git", [...IDENTITY, ...args], { cwd, input, env: environment(cwd), maxBuffer: Infinity });
}

export class Person {
  files = new Set(["notes.txt"]);
  lost = [];
  acts = 0;

  constructor(clone, random) {
    Object.assign(this, { clone, random });
    this.left = this.belongings();
  }

  /** A commit made before the run starts would be its base, so `mayCommit` is false until then. */
  act({ mayCommit }) {
    this.check();
    const id = ++this.acts;
    const add = (name, text) => {
      this.files.add(name);
      appendFileSync(join(this.clone, name), `${text}\n`);
      return name;
    };
    const commit = () => {
      this.git("add", add(`own-${id}.txt`, `MINE-own-${id}`));
      this.git("commit", "-qm", `MINE-own-message-${id}`, "--", `own-${id}.txt`);
    };
    const loose = [
      () => add(`draft-${id}.txt`, `MINE-draft-${id}`),
      () => add(".env", `API_KEY_${id}_SECRET=MINE-key-${id}-x`),
    ];
    const tracked = [
      () => add("notes.txt", `MINE-edit-${id}`),
      () => this.git("add", add(`staged-${id}.txt`, `MINE-staged-${id}`)),
    ];
    const history = [
      commit,
      () => this.git("switch", "-qc", `mine-${id}`),
      () => this.git("switch", "-q", "main"),
      () => {
        commit();
        // It stops half way, as at a conflict.
        run(this.clone, ["rebase", "--autostash", "--force-rebase", "--exec", "false", "HEAD~1"]);
      },
    ];
    const choices = this.isRebasing
      ? [...loose, () => this.git("rebase", "--continue")]
      : [...loose, ...tracked, ...(mayCommit ? history : [])];
    this.random.pick(choices)();
    this.left = this.belongings();
  }

  get isRebasing() {
    return existsSync(join(this.clone, ".git/rebase-merge"));
  }

  git(...args) {
    const { status, stdout, stderr } = run(this.clone, args);
    if (status !== 0) this.lost.push(`the person's git ${args[0]} failed in ${this.clone}: ${stderr}`);
    return stdout.toString();
  }

  belongings() {
    const read = (name) => (existsSync(join(this.clone, name)) ? readFileSync(join(this.clone, name), "utf8") : null);
    return {
      HEAD: read(".git/HEAD"),
      "the branches": this.git("for-each-ref", "refs/heads/main", "refs/heads/mine-*", "refs/stash"),
      "the index": this.git("ls-files", "--stage"),
      "the rebase": this.isRebasing,
      ...Object.fromEntries([...this.files].map((name) => [name, read(name)])),
    };
  }

  /** Notes what is not as they left it. */
  check() {
    const now = this.belongings();
    const changed = Object.keys(this.left).filter((name) => now[name] !== this.left[name]);
    this.lost.push(...changed.map((name) => `${name} in ${this.clone} is not as the person left it`));
    this.left = now;
  }
}

/** The person's texts in these refs of a repository, and in the bundles that they hold. */
export function textsIn(repository, refs) {
  const copy = scratchDir();
  run(copy, ["init", "-q", "--bare", "--template="]);
  const fetched = run(copy, ["fetch", "-q", repository, ...refs.map((ref) => `${ref}:${ref}`)]);
  if (fetched.status !== 0) throw new Error(String(fetched.stderr));
  const everything = () => run(copy, ["cat-file", "--batch-all-objects", "--batch"]).stdout;
  const all = everything();
  let packs = [...all.toString("latin1").matchAll(/ blob (\d+)\n(?=# v\d git bundle)/g)].map((head) => {
    const start = head.index + head[0].length;
    return all.subarray(all.indexOf("\n\n", start) + 2, start + Number(head[1]));
  });
  // A bundle may build on another, in any order.
  for (let before = Infinity; packs.length > 0 && packs.length < before; ) {
    before = packs.length;
    packs = packs.filter((pack) => run(copy, ["index-pack", "--stdin", "--fix-thin"], pack).status !== 0);
  }
  const found = new Set(everything().toString("latin1").match(MINE));
  rmSync(copy, { recursive: true });
  return [...found, ...packs.map(() => "a bundle that cannot be read")];
}
