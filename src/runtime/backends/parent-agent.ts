import type { Environment } from "../../base/process-spec.js";

/** What an agent CLI sets for the commands that it runs. Another CLI would take them as meant for itself. */
const PARENT_VARIABLES = new RegExp(
  `^(${[
    "CLAUDECODE|CLAUDE_(PID|EFFORT|ENV_FILE|PROJECT_DIR|JOB_DIR|SESSION_ID|AGENT_SDK_.*)",
    "CLAUDE_CODE_(ENTRYPOINT|EXECPATH|SSE_PORT|CHILD_.*|SESSION_.*|BRIDGE_.*|MESSAGING_.*|TASK_LIST_ID)",
    "CODEX_(CI|THREAD_ID|SESSION_ID|SANDBOX.*|INTERNAL_.*|MANAGED_BY_.*)",
    "GEMINI_CLI|GEMINI_CLI_(NO_RELAUNCH|IDE_.*)|GEMINI_SESSION_ID",
    "OPENCODE|OPENCODE_(PID|CLIENT|RUN_ID|PROCESS_ROLE|PERMISSION|SERVER_.*)",
    "COPILOT_(CLI|CLI_BINARY_VERSION|AGENT_SESSION_ID|LOADER_PID|RUN_APP)",
    "AI_AGENT",
  ].join("|")})$`,
);

/** For when Baton itself was started by an agent. */
export function withoutParentAgent(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !PARENT_VARIABLES.test(name)));
}
