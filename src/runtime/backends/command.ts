// Any program as a back end: the brief on stdin, the answer on stdout.

import type { Environment } from "../../base/process-spec.js";
import { oneLine } from "../../base/text/plain.js";
import { keyFor } from "../../workflow/team/choice.js";
import { unfinishedBy } from "./answer.js";
import type { Answer, Ask, Call } from "./call.js";
import { failed } from "./faults.js";
import type { ModelProxy } from "./proxy/proxy.js";
import { withoutVersion } from "./proxy/upstream.js";

/** Bash's exit codes for a program that is not executable, and for one that is not there. */
const CANNOT_START = [126, 127];

export const askCommand: Ask = async (call) => {
  const { backend, context } = call;
  const key = keyFor(backend, context.credentials);
  const keys = key ? { [key.variable]: key.value } : {};
  // Only with `base_url` is it known where the key is to go.
  if (backend.baseUrl === undefined) {
    if (key && context.sandboxed)
      context.note(`the step held ${key.variable}: give the back end a \`base_url\` to keep it in Baton`);
    return run(call, keys);
  }
  const [{ withProxy }, { Meter }] = await Promise.all([import("./proxy/proxy.js"), import("./meter.js")]);
  const url = withoutVersion(backend.baseUrl);
  const version = /\/v1\/?$/.test(backend.baseUrl) ? "/v1" : "";
  return withProxy(call, { url, keys }, new Meter(call), (proxy) => {
    const addresses = {
      BATON_BASE_URL: proxy.url + version,
      OPENAI_BASE_URL: proxy.url + version,
      ANTHROPIC_BASE_URL: proxy.url,
    };
    return run(call, { ...proxy.environment(), ...addresses }, proxy);
  });
};

async function run(call: Call, env: Environment, proxy?: ModelProxy): Promise<Answer> {
  const { backend, context } = call;
  const command = backend.command ?? "";
  const { exitCode, stdout, stderr, cut } = await context.spawn({
    script: backend.args.length > 0 ? `${command.trimEnd()} "$@"` : command,
    args: backend.args,
    name: backend.name,
    cwd: context.cwd,
    env: { ...call.env, ...env },
    needs: { serve: proxy && [proxy.service] },
    stdin: call.brief,
    signal: context.signal,
    isShown: true,
  });
  // Only now: a call that used up the budget would otherwise be stopped before it could answer.
  if (!proxy?.used) context.spend({ apiCalls: 1, tokens: null, cost: null });
  const answer = { output: stdout.replace(/\r?\n$/, ""), stderr, exitCode, cut };
  // A script such as `curl | jq` exits with 0 whatever the server said.
  if (proxy?.fault) return { ...answer, error: failed(call, proxy.fault).error };
  if (exitCode === 0) {
    // A program may take its answer from a tool call, or join the parts of a long one.
    const reply = proxy?.endings.latest;
    const error = reply && !reply.callsTools ? unfinishedBy(reply)?.error : undefined;
    return error ? { ...answer, error } : answer;
  }
  const retryable = !CANNOT_START.includes(exitCode);
  const said = oneLine(context.redact(stderr).trimEnd().slice(-400));
  const fix = retryable ? "" : ". Check its `command` in baton.yaml.";
  const message = `back end "${backend.name}" exited with code ${exitCode}${said && `: ${said}`}${fix}`;
  return { ...answer, error: { message, retryable } };
}
