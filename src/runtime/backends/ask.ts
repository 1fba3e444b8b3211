import type { BackendType } from "../../workflow/language/settings-model.js";
import type { Ask } from "./call.js";
import { claude } from "./claude.js";
import { askCli } from "./cli.js";
import { codex } from "./codex.js";
import { askCommand } from "./command.js";
import { copilot } from "./copilot.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";

const BACKENDS: Record<BackendType, Ask> = {
  claude: (call) => askCli(claude, call),
  codex: (call) => askCli(codex, call),
  copilot: (call) => askCli(copilot, call),
  gemini: (call) => askCli(gemini, call),
  opencode: (call) => askCli(opencode, call),
  openai: async (call) => (await import("./api.js")).askApi("openai", call),
  anthropic: async (call) => (await import("./api.js")).askApi("anthropic", call),
  command: askCommand,
};

export const ask: Ask = (call) => BACKENDS[call.backend.type](call);
