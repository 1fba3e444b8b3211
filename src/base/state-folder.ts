import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "./process-spec.js";

/** Where Baton keeps what must stay outside every repository: keys, and worktrees that no tool which walks one should find. */
export function stateFolder(env: Environment, ...names: string[]): string {
  return join(env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "baton", ...names);
}
