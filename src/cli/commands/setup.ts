import type { Command } from "commander";
import { define } from "../define.js";

export function addSetupCommands(program: Command): void {
  define(program, {
    usage: "init",
    summary: "set this repository up to run workflows on GitHub",
    options: {
      "--builtin <name>...": "turn a built-in workflow on (repeatable)",
      "--reviewer <login>...": "create the gates' environments with this user or org/team as a reviewer (repeatable)",
      "--secret <name>...": "store this variable's value as a secret of the repository (repeatable)",
      "--skill": "install the skill that teaches a coding agent to use Baton; alone, it writes nothing else",
    },
    examples: ["baton init", "baton init --builtin fix --secret ANTHROPIC_API_KEY --yes"],
    load: async () => (await import("../handlers/init.js")).init,
  });
  define(program, {
    usage: "new [name]",
    summary: "start a workflow from a template or a built-in",
    options: {
      "--template <name>": "basic (the default), release, schedule, pull-request or command",
      "--from <builtin>": "copy a built-in workflow, with its tests",
    },
    examples: ["baton new nightly --template schedule", "baton new --from repo-report"],
    load: async () => (await import("../handlers/new.js")).newWorkflow,
  });
  define(program, {
    usage: "compile",
    summary: "write the Actions files in .github/workflows",
    options: { "--check": "write nothing, and fail if a compiled file is stale, missing or orphaned" },
    examples: ["baton compile", "baton compile --check"],
    load: async () => (await import("../handlers/compile.js")).compile,
  });
  define(program, {
    usage: "upgrade",
    summary:
      "bring the placed action, compiled files and installed workflows up to date, and show the changes in power",
    options: {
      "--pr": "open a pull request from origin's default branch, and leave the checkout as it is",
      "--offline": "use the cached copies of registries",
    },
    examples: ["baton upgrade", "baton upgrade --pr"],
    load: async () => (await import("../handlers/upgrade.js")).upgrade,
  });
  define(program.command("skill").description("use Baton as an agent's skill"), {
    usage: "export <folder>",
    summary: "write Baton as a self-contained skill, with its code under scripts/",
    examples: ["baton skill export ~/.agents/skills/baton-workflows"],
    load: async () => (await import("../handlers/skill.js")).exportSkill,
  });
}
