// What a run's own files cost in a large repository, beside git's own commands.
import assert from "node:assert";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { echoes, workflowFiles } from "../graphs.mjs";
import { alternate, median, memoryLine, ratioLine, timed, weighed } from "../measure.mjs";
import { git, makeRepository } from "../scratch.mjs";

const FILES = 50_000;
const ROUNDS = 5;
const STEPS = 10;
const LINE = "a line of generated text, as in a data file or a vendored library";

/** Each step notes when it begins. The time from one to the next holds all that Baton does between them. */
const stamps = (command) =>
  echoes(STEPS + 1, { chained: true }).map((step) => ({
    ...step,
    command: `echo $EPOCHREALTIME >> "$BATON_CHECKOUT/../stamps"; ${command}`,
  }));

export async function largeRepository({ folder, baton, scale }) {
  const count = Math.ceil(FILES * scale);
  const files = Array.from({ length: count }, (_, index) => [`src/${index % 500}/${index}.txt`, `${index} ${LINE}\n`]);
  const repository = makeRepository(join(folder, "repository"), {
    ...Object.fromEntries(files),
    ...workflowFiles(stamps("echo $BATON_STEP >> src/0/0.txt")),
  });
  git(repository, ["gc", "-q"]);
  const run = async (workspace) => {
    const began = Date.now() / 1000;
    const { stdout } = await timed(repository, baton("run", "w", "--workspace", workspace, "--json"));
    const { work } = JSON.parse(stdout);
    assert.equal(work.files, 1);
    const at = readFileSync(join(folder, "stamps"), "utf8").trim().replaceAll(",", ".").split("\n").map(Number);
    rmSync(join(folder, "stamps"));
    git(repository, work.worktree ? ["worktree", "remove", "-f", work.worktree] : ["checkout", "-q", "src/0/0.txt"]);
    return { start: at[0] - began, seconds: median(at.slice(1).map((time, index) => time - at[index])) };
  };
  const { worktree, checkout, status, add } = await alternate(ROUNDS, {
    worktree: () => run("worktree"),
    checkout: () => run("checkout"),
    status: () => timed(repository, ["git", "status", "--porcelain"]),
    add: async () => {
      const result = await timed(repository, ["git", "worktree", "add", "-q", "--detach", "../plain"]);
      git(repository, ["worktree", "remove", "../plain"]);
      return result;
    },
  });
  const size = `${count.toLocaleString("en")} files`;
  const starts = worktree.map(({ start }) => ({ seconds: start }));
  return [
    ratioLine(`A step and its snapshot, in ${size}`, "`git status`", 3, { baton: worktree, baseline: status }),
    ratioLine("From `run` to the first step in a new worktree", "`git worktree add`", 1.5, {
      baton: starts,
      baseline: add,
    }),
    // Any snapshot takes at least one `git status`.
    ratioLine("A step in the checkout, which leaves no snapshot", "`git status`", 0.5, {
      baton: checkout,
      baseline: status,
    }),
  ];
}

/** A gigabyte of added lines, in many files and in one. The memory is Baton's own, without that of git. */
export async function hugeDiff({ folder, baton, scale }) {
  const text = (bytes) => `head -c ${Math.ceil(bytes * scale)} < <(yes ${LINE})`;
  const shapes = {
    "in 1,000 files": [`for n in $(seq 1000); do { echo $n; ${text(1e6)}; } > $n.txt; done`, 1000],
    "in one file": [`${text(1e9)} > 1.txt`, 1],
  };
  const lines = [];
  for (const [shape, [command, files]] of Object.entries(shapes)) {
    const repository = makeRepository(
      join(folder, `${files}`),
      workflowFiles([{ id: "write", command: JSON.stringify(command) }]),
    );
    const run = await weighed(repository, baton("run", "w", "--worktree", "--json"));
    const shown = await weighed(repository, baton("changes", "last", "--json"));
    assert.equal(JSON.parse(shown.stdout).files.length, files);
    git(repository, ["worktree", "remove", "-f", JSON.parse(run.stdout).work.worktree]);
    lines.push(memoryLine(`A run whose diff is 1 GB ${shape}`, 300, run), memoryLine("`changes` on it", 300, shown));
  }
  return lines;
}
