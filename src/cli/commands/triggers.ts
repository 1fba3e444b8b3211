import type { Command } from "commander";
import { define } from "../define.js";
import { DRIVE_OPTIONS, INPUT_OPTION } from "./run.js";

export function addTriggerCommands(program: Command): void {
  define(program, {
    usage: "trigger [message...]",
    summary: "run the workflow that a message names or an event fires; propose one for any other message",
    options: {
      "--event <name>": "an event in place of a message: pull_request, push, mail",
      "--payload <file>": "the event's JSON, as GitHub sends it",
      "--changed <path>...": "a file that the event changed, for path filters",
      ...INPUT_OPTION,
      ...DRIVE_OPTIONS,
      "--dry-run": "only show what matches",
    },
    examples: [
      'baton trigger "/fix the login test fails"',
      'baton trigger "帮我搜点AI新闻然后发公众号"',
      "baton trigger --event pull_request --payload event.json",
    ],
    load: async () => (await import("../handlers/trigger.js")).trigger,
  });
  define(program, {
    usage: "trigger-scheduled",
    summary: "start each schedule that is due, once",
    options: {
      "--within <duration>": "leave out a due time older than this, such as 2h",
      "--now <time>": "act as if it were this time, such as 2027-01-04T08:00:00Z",
      ...DRIVE_OPTIONS,
      "--wait": "queue behind a run in this checkout",
      "--dry-run": "only show what is due",
      "--crontab": "only print a line for `crontab -e`, with this folder and this shell's PATH",
    },
    examples: ["baton trigger-scheduled --dry-run", "baton trigger-scheduled --within 2h"],
    load: async () => (await import("../handlers/trigger-scheduled.js")).triggerScheduled,
  });
  define(program, {
    usage: "detect [days] [min_confidence]",
    summary: "propose workflows from work repeated in the last days (7), with at least a confidence (0.3)",
    options: {
      "--transcript <path>...": "also read this file or folder, such as a Hermes export",
      "--only <name>...": "keep just this proposal",
      "--write": "save the proposals in workflows/",
      "--pr": "open a pull request with them",
    },
    examples: [
      "baton detect",
      "baton detect 30 0.7 --transcript hermes.jsonl",
      "baton detect 30 --only auto-build-tag-push --write",
    ],
    load: async () => (await import("../handlers/detect.js")).detect,
  });
}
