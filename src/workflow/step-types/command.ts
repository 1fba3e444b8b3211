import { key, text } from "../language/keys/shape.js";
import type { CommandAction } from "../language/model.js";
import type { Descriptor } from "./descriptor.js";

/** `terminal` and `gate`, which differ only in what a failure means. */
export const command = {
  role: "command",
  keys: { command: key(text(), "A bash command, run with `-eo pipefail`.") },
  references: (action) => action.command.values,
  permissions: {},
  powers: () => [],
  writes: () => true,
  needsWorktree: () => false,
} satisfies Descriptor<CommandAction>;
