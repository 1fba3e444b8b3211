// Runs an agent CLI headless: the brief on stdin, and one JSON event a line on stdout.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../../base/process-spec.js";
import { isRecord, parseJson } from "../../../workflow/language/values.js";
import { installCommand, isCli, keysOf } from "../../../workflow/team/catalog.js";
import { failure } from "../../steps/context.js";
import type { Answer, Call } from "../call.js";
import { type Fault, failed, kindOf, lastWords, needsLongWait } from "../faults.js";
import type { Gateway } from "../mcp/gateway.js";
import { Meter } from "../meter.js";
import { directToLoopback } from "../proxy/dispatcher.js";
import { type ModelProxy, withProxy } from "../proxy/proxy.js";
import { takeConversation } from "./conversation.js";
import type { Driver } from "./driver.js";
import { openHome, personalHome } from "./home.js";

/** One refusal may be a login that the CLI is about to refresh. */
const HOPELESS_TRIES = 2;
/** A CLI that has said its last may hang on something that it started. */
const EXIT_WITHIN_MS = 3000;

export async function askCli<Event>(driver: Driver<Event>, call: Call): Promise<Answer> {
  const meter = new Meter(call);
  const upstream = driver.upstream(call, personalHome(call, driver.login));
  const { servers, context, backend } = call;
  const gateway =
    servers.length > 0 ? await (await import("../mcp/gateway.js")).openGateway(servers, context.signal) : undefined;
  try {
    const start = (proxy?: ModelProxy) => run(driver, call, { meter, proxy, gateway });
    const answer = await (upstream ? withProxy(call, upstream, meter, start) : start());
    // A CLI goes on without a server that it cannot or may not load.
    const [unloaded] = gateway?.unlisted ?? [];
    if (answer.error || !unloaded) return answer;
    const message = `back end "${backend.name}" did not load the MCP server "${unloaded}". Check that its own settings allow it.`;
    return { ...answer, error: { message, retryable: false } };
  } finally {
    gateway?.close();
  }
}

interface Surroundings {
  meter: Meter;
  proxy?: ModelProxy;
  gateway?: Gateway;
}

async function run<Event>(driver: Driver<Event>, call: Call, { meter, proxy, gateway }: Surroundings): Promise<Answer> {
  const { backend, context } = call;
  const stop = new AbortController();
  const retries = watchRetries(call, meter, () => stop.abort());
  const folder = mkdtempSync(join(context.scratch(), "cli-"));
  const home = openHome(call, driver.login, folder, !proxy || proxy.upstream.takesLogin === true);
  if (proxy) proxy.onFault = retries.add;
  // What the proxy has seen beats the CLI's own account.
  const session = driver.start(call, {
    ...{ proxy, gateway, folder, home: home.path },
    goingOn: (totals) => void (proxy?.used || totals.calls <= meter.calls || meter.report(totals)),
    retrying: (fault) => void (proxy?.used || retries.add(fault)),
  });
  const thrown: unknown[] = [];
  const lingering = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const program = backend.command ?? backend.type;
  const { exitCode, stderr } = await context
    .spawn({
      script: 'exec "$@"',
      args: [program, ...session.args, ...backend.args],
      cwd: context.cwd,
      env: {
        ...call.env,
        ...(gateway && directToLoopback(call.env)),
        ...(proxy ? proxy.environment() : ownKeys(call)),
        ...home.env,
        ...session.env,
      },
      needs: { ...home.needs, program, serve: [proxy?.service ?? [], gateway?.service ?? []].flat() },
      stdin: call.brief,
      signal: AbortSignal.any([context.signal, stop.signal, lingering.signal]),
      onLine(line, stream) {
        const event = stream === "stdout" ? parseJson(line) : undefined;
        try {
          if (isRecord(event)) session.onEvent(event as Event);
          else session.onStderr?.(line);
        } catch (error) {
          // Thrown from here, as by an event of a shape that no tested version has, it would end Baton itself.
          thrown.push(error);
          stop.abort();
        }
        if (session.isDone()) timer ??= setTimeout(() => lingering.abort(), EXIT_WITHIN_MS);
        else timer = void clearTimeout(timer);
      },
    })
    .finally(() => {
      clearTimeout(timer);
      home.close();
    });
  if (thrown.length > 0) throw thrown[0];
  if (cannotStart(exitCode, stderr) && isCli(backend.type)) {
    const fix = backend.command ? "Check its `command` in baton.yaml." : `Install it: ${installCommand(backend.type)}`;
    return failure(
      `back end "${backend.name}" cannot start \`${program}\`: ${lastWords(context.redact(stderr))}. ${fix}`,
      false,
    );
  }
  const ending = session.end();
  takeConversation(call, session.conversation(), folder);
  const { answer, totals } = ending;
  if (proxy?.used) await proxy.close();
  else meter.report({ ...totals, calls: Math.max(totals.calls, 1) });
  if (meter.calls === 0) meter.refused();
  meter.raiseCostTo(totals.cost);
  if (stderr.trim()) context.emit({ kind: "note", topic: "stderr", text: stderr.trim() });

  // A CLI may exit with 0 when it is stopped, after words that were not its answer.
  const hasExited = exitCode === 0 || lingering.signal.aborted;
  const hasAnswered = answer !== undefined && hasExited && !ending.fault && !stop.signal.aborted;
  const fault = retries.fatal() ?? (hasAnswered && answer.trim() ? undefined : proxy?.fault);
  const refused = fault && failed(call, fault, proxy?.upstream.url);
  const unfinished = refused ?? ending.failure ?? proxy?.endings.unfinished();
  if (hasAnswered) return unfinished ? { ...unfinished, output: answer } : { output: answer };
  const ended = `${program} exited with code ${exitCode}${answer === undefined ? " and no answer" : ""}`;
  const said = ending.fault ?? { message: [ended, lastWords(context.redact(stderr))].filter(Boolean).join(": ") };
  // After a reply that called a tool, the CLI knows best why it went no further.
  const known = refused ?? ending.failure ?? (proxy?.endings.callsTools ? undefined : unfinished);
  return { ...(known ?? failed(call, said, proxy?.upstream.url)), exitCode };
}

/** Left alone, a CLI retries a wrong key, a spent quota or a dead server for minutes. Work under way is worth some wait. */
function watchRetries(call: Call, meter: Meter, stop: () => void) {
  let [tries, callsThen] = [0, 0];
  let fatal: Fault | undefined;
  return {
    fatal: () => fatal,
    add(fault: Fault) {
      if (fatal) return;
      call.context.emit({ kind: "wait", text: fault.message });
      if (meter.calls > callsThen) [tries, callsThen] = [0, meter.calls];
      const kind = kindOf(fault);
      if (kind === "key" || (kind === "unreachable" && meter.calls === 0)) tries++;
      if (tries < HOPELESS_TRIES && kind !== "credit" && !needsLongWait(fault)) return;
      fatal = fault;
      stop();
    },
  };
}

/** The keys of a CLI that Baton cannot put behind the proxy, as when its own settings choose the server. */
function ownKeys({ backend, context }: Call): Environment {
  const keys = keysOf(backend).map((name) => [name, backend.env[name] ?? (context.credentials[name] || undefined)]);
  const held = keys.flatMap(([name, value]) => (value ? [name] : []));
  if (held.length > 0)
    context.note(`the step held ${held.join(" and ")}: give the back end a \`base_url\` to keep it in Baton`);
  return Object.fromEntries(keys);
}

/** Bash's own codes, or the stub that npm leaves when it runs no install script. */
function cannotStart(exitCode: number, stderr: string): boolean {
  return (
    exitCode === 126 || exitCode === 127 || (exitCode !== 0 && /native binary not installed|postinstall/.test(stderr))
  );
}
