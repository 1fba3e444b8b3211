import { homedir } from "node:os";
import { join } from "node:path";
import type { Environment } from "./process-spec.js";

/** Where Baton keeps what belongs to the user and to no repository. */
export function stateFolder(env: Environment): string {
  return join(env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "baton");
}
