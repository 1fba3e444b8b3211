import type { Command } from "commander";
import { define } from "../define.js";

export function addVersionCommands(program: Command): void {
  define(program, {
    usage: "versions <workflow>",
    summary: "list a workflow's versions from git history, with how their runs went",
    examples: ["baton versions release", "baton run release@1.2"],
    load: async () => (await import("../handlers/versions.js")).versions,
  });
  define(program, {
    usage: "diff <workflow> <from> [to]",
    summary: "show what changed between two versions or git revisions; with one, up to the file on disk",
    options: { "--text": "compare lines, not meaning" },
    examples: ["baton diff release 1.0 1.1", "baton diff release HEAD", "baton diff release main~5 main --text"],
    load: async () => (await import("../handlers/versions-compare.js")).diff,
  });
  define(program, {
    usage: "changelog <workflow>",
    summary: "write a workflow's changelog in Markdown",
    examples: ["baton changelog release > CHANGELOG.md"],
    load: async () => (await import("../handlers/versions-compare.js")).changelog,
  });
  define(program, {
    usage: "rollback <workflow> <version>",
    summary: "bring back an earlier version, as a new commit",
    examples: ["baton rollback release 1.0", "baton rollback release HEAD~1 --yes"],
    load: async () => (await import("../handlers/versions-change.js")).rollback,
  });
  define(program, {
    usage: "delete <workflow>",
    summary: "delete a workflow with its tests and its compiled file",
    examples: ["baton delete release"],
    load: async () => (await import("../handlers/versions-change.js")).remove,
  });
}
