import type { CliType } from "../../../workflow/team/catalog.js";
import type { Ask } from "../call.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";
import { askCli } from "./run.js";

export const DRIVERS: Record<CliType, Ask> = {
  claude: (call) => askCli(claude, call),
  codex: (call) => askCli(codex, call),
  copilot: (call) => askCli(copilot, call),
  gemini: (call) => askCli(gemini, call),
  opencode: (call) => askCli(opencode, call),
};
