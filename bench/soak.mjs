// npm run soak -- [--kills 1000] [--seed 1] [--trial N] [--jobs 2] [--cli FILE]. docs/performance.md has the method.
import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { BUNDLED_CLI, refuse, requireCli, scratchDir } from "./scratch.mjs";
import { Trial } from "./soak/trial.mjs";

const COUNTERS = {
  lost: "lost events",
  repeated: "recorded steps run again",
  gates: "gates passed",
  processes: "processes left behind",
  belongings: "a person's files, branches or index changed",
  stored: "a person's texts stored or on origin",
  endings: "runs with the wrong ending",
};

const { values: options } = parseArgs({
  options: {
    kills: { type: "string", default: "1000" },
    seed: { type: "string", default: "1" },
    trial: { type: "string" },
    jobs: { type: "string", default: "2" },
    cli: { type: "string", default: BUNDLED_CLI },
  },
});
for (const name of ["kills", "jobs"]) {
  if (!/^[1-9]\d*$/.test(options[name])) refuse(`--${name} takes a whole number, not "${options[name]}"`);
}

const cli = requireCli(options.cli);
const tally = {
  workflows: 0,
  kills: 0,
  failedPushes: 0,
  races: 0,
  takeOvers: 0,
  redo: 0,
  revise: 0,
  fork: 0,
  acts: 0,
  steps: 0,
  events: 0,
};
const counts = Object.fromEntries(Object.keys(COUNTERS).map((name) => [name, 0]));
const cache = scratchDir();
let isInterrupted = false;
// The trials under way go on to their end, so that no step of theirs is left hanging.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => (isInterrupted = true));
const wantsKills = () => !isInterrupted && tally.kills < Number(options.kills);

async function playTrials() {
  while (wantsKills()) {
    const number = ++tally.workflows;
    const seed = `${options.seed}/${options.trial ?? number}`;
    const trial = new Trial({ cli, cache, seed, tally, wantsKills });
    const faults = await trial.play();
    for (const [name, found] of Object.entries(faults)) counts[name] += found.length;
    const found = Object.values(faults).flat();
    if (found.length === 0) rmSync(trial.folder, { recursive: true, maxRetries: 5 });
    const verdict = found.length === 0 ? "sound" : `kept in ${trial.folder}\n  ${found.join("\n  ")}`;
    console.error(`${tally.kills} kills, trial ${options.trial ?? number}: ${verdict}`);
  }
}

await Promise.all(Array.from({ length: Number(options.jobs) }, playTrials));
rmSync(cache, { recursive: true });
console.log(
  `Seed ${options.seed}: ${tally.kills} SIGKILLs over ${tally.workflows} workflows, with ${tally.failedPushes} failed`,
  `pushes, ${tally.races} races and ${tally.takeOvers} take-overs. A person acted ${tally.acts} times.`,
  `Steps were sent back by ${tally.redo} redos, ${tally.revise} revisions and ${tally.fork} forks.`,
  `${tally.steps} steps began; ${tally.events} events were followed.`,
);
for (const [name, label] of Object.entries(COUNTERS)) console.log(`${label}: ${counts[name]}`);
process.exitCode = Object.values(counts).some((count) => count > 0) ? 1 : 0;
