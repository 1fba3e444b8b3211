import type { Command } from "commander";
import type { Request } from "../../engine/requests.js";
import { type Definition, define } from "../define.js";

export const INPUT_OPTION = { "-i, --input <name=value>...": "an input; repeat it for more" };

export const BUDGET_OPTIONS = {
  "--max-tokens <n>": "the run's budget of tokens",
  "--max-time <time>": "its budget of time, such as 900 or 15m",
  "--max-api-calls <n>": "its budget of model calls",
  "--max-cost <usd>": "its budget of money",
};

export const SANDBOX_OPTION = { "--no-sandbox": "run every step unconfined, with all your rights" };

export const DRIVE_OPTIONS = {
  "-j, --jobs <n>": "how many steps may act at once (5)",
  "--wait": "queue behind the run that is acting in this checkout, and wait out a spent quota",
  ...SANDBOX_OPTION,
  "-v, --verbose": "show what the steps print",
};

const COMMENT_OPTION = { "-m, --comment <text>": "a remark to record with the decision" };
const GO_ON_OPTIONS = { ...DRIVE_OPTIONS, "--take-over": "go on here although another executor has claimed the run" };

export function addRunCommands(program: Command): void {
  define(program, {
    usage: "run <workflow> [text_or_json]",
    summary: "run a workflow",
    options: {
      ...INPUT_OPTION,
      ...DRIVE_OPTIONS,
      "--model <model>": "the model of every model step, whatever the workflow says",
      "--backend <name>": "their back end",
      "--stubs <file>": "rehearse: take steps' answers from a file, and call no model",
      "--dry-run": "print the commands and briefs, and do nothing",
      "--workspace <where>": "checkout or worktree, whatever the workflow says",
      "--worktree": "short for --workspace worktree",
      "--pr <number>": "the pull request that {{pr.*}} means",
      "--allow-missing-skills": "run steps whose skill is missing, marked as degraded",
      ...BUDGET_OPTIONS,
    },
    examples: [
      "baton run repo-report",
      'baton run fix "The sum of two negative numbers is wrong" --backend codex',
      "baton run release --input channel=beta",
      `baton run workflows/release.yaml '{"channel": "beta"}' --json`,
      "baton run release @inputs.yaml --stubs answers.yaml",
    ],
    load: async () => (await import("../handlers/run.js")).run,
  });
  define(program, {
    usage: "runs [workflow]",
    summary: "list runs, newest first",
    options: {
      "--status <status>": "only runs with this status",
      "--limit <n>": "at most this many (30; all with --json)",
      "--pruned": "list what is kept of pruned runs instead, with who decided what",
    },
    examples: ["baton runs", "baton runs release --status paused"],
    load: async () => (await import("../handlers/runs.js")).runs,
  });
  define(program, {
    usage: "status [run]",
    summary: "show where a run is; <run> is an id, a unique part of one, or last",
    examples: ["baton status last", "baton status 261225-1930 --json"],
    load: async () => (await import("../handlers/runs.js")).status,
  });
  define(program, {
    usage: "logs [run] [step]",
    summary: "show what each attempt was given and what it printed",
    options: { "-f, --follow": "go on printing, until the run ends or waits" },
    examples: ["baton logs last", "baton logs last review", "baton logs -f"],
    load: async () => (await import("../handlers/logs.js")).logs,
  });
  define(program, {
    usage: "changes [run]",
    summary: "show what a run has changed",
    options: { "--step <step>": "only what this step changed" },
    examples: ["baton changes last", "baton changes last --step engineer --json"],
    load: async () => (await import("../handlers/changes.js")).changes,
  });
  define(program, {
    usage: "compare <run> [others...]",
    summary: "show runs' results, checks, cost and changes side by side; a fork alone, beside its original",
    examples: ["baton compare last", "baton compare 4f2a 9c01 --json"],
    load: async () => (await import("../handlers/compare.js")).compare,
  });
  define(program, {
    usage: "apply <run>",
    summary: "merge a run's work into the checkout, as uncommitted changes",
    examples: ["baton apply last"],
    load: async () => (await import("../handlers/changes.js")).apply,
  });
  define(program, {
    usage: "sync [run]",
    summary: "push this clone's runs to origin, and fetch others'",
    options: {
      "--fetch-only": "push nothing",
      "--keep <side>": "settle a run's conflict for local or origin; the other side is set aside",
    },
    examples: ["baton sync", "baton sync last", "baton sync 261225-1930 --keep origin"],
    load: async () => (await import("../handlers/sync.js")).sync,
  });
  define(program, {
    usage: "prune [workflow]",
    summary: "remove runs that ended long ago",
    options: {
      "--older-than <time>": "since a run's last event (30d, or 0 with --keep)",
      "--keep <n>": "spare each workflow's newest n ended runs",
      "--origin": "remove them on origin too",
      "--force": "also those whose worktree holds work that exists nowhere else",
      "--dry-run": "only list them",
    },
    examples: ["baton prune", "baton prune --older-than 7d --origin", "baton prune release --keep 10"],
    load: async () => (await import("../handlers/sync.js")).prune,
  });
}

export function addDecisionCommands(program: Command): void {
  const decision = (
    choice: Request["choice"],
    args: string,
    rest: Pick<Definition<object>, "summary" | "options" | "examples">,
  ) =>
    define(program, {
      usage: `${choice} ${args}`,
      ...rest,
      load: async () => (await import("../handlers/decide.js")).decide(choice),
    });
  decision("approve", "<run> [step]", {
    summary: "pass an approval, and go on with the run",
    options: {
      ...COMMENT_OPTION,
      "--accept-changes": "also approve what has changed since the steps ended",
      ...GO_ON_OPTIONS,
    },
    examples: ["baton approve last", 'baton approve last sign-off -m "Checked on staging"'],
  });
  decision("revise", "<run> [step]", {
    summary: "send the work at an approval back with feedback, and be asked again",
    options: { "-m, --comment <text>": "what should change", ...BUDGET_OPTIONS, ...GO_ON_OPTIONS },
    examples: ['baton revise last -m "Name the option --dry-run"'],
  });
  decision("reject", "<run> [step]", {
    summary: "refuse an approval or a question, which ends the run",
    options: COMMENT_OPTION,
    examples: ['baton reject last -m "Not before Monday"'],
  });
  decision("answer", "<run> <text>", {
    summary: "answer a question, and go on with the run",
    options: { "--step <step>": "which question, if several are open", ...GO_ON_OPTIONS },
    examples: ["baton answer last beta"],
  });
  decision("resume", "<run> [step]", {
    summary: "go on after an interruption, a failure, an escalation or a spent budget",
    options: {
      "--skip": "skip the step that the run is paused at, instead of running it again",
      "--adopt": "go on with the edited workflow; changed steps and all after them run again",
      "-i, --input <name=value>...": "with --adopt, an input that the edit added",
      ...BUDGET_OPTIONS,
      "-m, --comment <text>": "feedback for the model steps that go on",
      ...GO_ON_OPTIONS,
    },
    examples: ["baton resume last", "baton resume last --max-tokens 500000", "baton resume last --adopt"],
  });
  define(program, {
    usage: "redo <run> <step>",
    summary: "take a step's work back, and run it and its dependents again",
    options: {
      "-m, --message <text>": "an instruction for the step's model",
      "--model <name>...": "the model for the step; with --fork, repeat it for a fork each",
      "--backend <name>...": "the back end for the step; with --fork, repeat it too",
      "--fork": "do it in a new run, and leave this one as it is",
      "--adopt": "also go on with the edited workflow",
      "-i, --input <name=value>...": "with --adopt, an input that the edit added",
      ...BUDGET_OPTIONS,
      ...GO_ON_OPTIONS,
    },
    examples: [
      'baton redo last implement -m "Keep the public API"',
      "baton redo last 'translate[de]'",
      "baton redo last implement --fork --model opus --model sonnet",
    ],
    load: async () => (await import("../handlers/redo.js")).redo,
  });
  define(program, {
    usage: "steer <run> [step]",
    summary: "stop an agent that is at work, and continue its conversation with a message",
    options: { "-m, --comment <text>": "what it should do" },
    examples: ['baton steer last -m "Leave the public API as it is"'],
    load: async () => (await import("../handlers/steer.js")).steer,
  });
  decision("abort", "<run>", {
    summary: "stop a run for good",
    options: COMMENT_OPTION,
    examples: ["baton abort last"],
  });
  decision("force-pass", "<run> [step]", {
    summary: "count an escalated step as passed, and go on",
    options: { ...COMMENT_OPTION, ...GO_ON_OPTIONS },
    examples: ['baton force-pass last -m "What is left is cosmetic"'],
  });
  decision("reset-iteration", "<run> [step]", {
    summary: "give an escalated loop all its rounds again, and go on",
    options: { ...COMMENT_OPTION, ...GO_ON_OPTIONS },
    examples: ["baton reset-iteration last"],
  });
}
