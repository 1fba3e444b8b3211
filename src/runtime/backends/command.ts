// Any program as a back end: the brief on stdin, the answer on stdout.
import { oneLine } from "../../base/text/plain.js";
import { keyFor } from "../../workflow/team/choice.js";
import { type Ask, spend } from "./call.js";

/** Bash's exit codes for a program that is not executable, and for one that is not there. */
const CANNOT_START = [126, 127];

export const askCommand: Ask = async (call) => {
  const { backend, context } = call;
  const key = keyFor(backend, context.credentials);
  const command = backend.command ?? "";
  const { exitCode, stdout, stderr, cut } = await context.spawn({
    script: backend.args.length > 0 ? `${command.trimEnd()} "$@"` : command,
    args: backend.args,
    name: backend.name,
    cwd: context.cwd,
    env: { ...call.env, ...(key && { [key.variable]: key.value }) },
    stdin: call.brief,
    signal: context.signal,
    onLine: (line) => context.progress(line),
  });
  // Only now: a call that used up the budget would otherwise be stopped before it could answer.
  spend(call, 1, undefined);
  call.transcript.push(...(stderr ? [`[stderr] ${stderr.trimEnd()}`] : []), `[model] ${stdout.trimEnd()}`);
  const answer = { output: stdout.replace(/\r?\n$/, ""), stderr, exitCode, cut };
  if (exitCode === 0) return answer;
  const retryable = !CANNOT_START.includes(exitCode);
  const said = oneLine(stderr.trimEnd().slice(-400));
  const fix = retryable ? "" : ". Check its `command` in baton.yaml.";
  const message = `back end "${backend.name}" exited with code ${exitCode}${said && `: ${said}`}${fix}`;
  return { ...answer, error: { message, retryable } };
};
