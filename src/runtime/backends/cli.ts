// Runs an agent CLI headless: the brief on stdin, and one JSON event a line on stdout.
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Environment } from "../../base/process-spec.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import { keysOf } from "../../workflow/team/catalog.js";
import { keyFor } from "../../workflow/team/choice.js";
import { failure } from "../steps/context.js";
import type { Answer, Call } from "./call.js";
import { isInside } from "./confine.js";
import { type Fault, failed, kindOf } from "./faults.js";
import { Meter, type Totals } from "./meter.js";

/** What a driver tells while its CLI runs. */
export interface Watch {
  /** Usage so far. Tell it when the model goes on to tools: a spent budget should not cost a finished answer. */
  goingOn(totals: Totals): void;
  /** A request failed, and the CLI means to try it again. */
  retrying(fault: Fault): void;
}

export interface Ending {
  /** Absent if the CLI never gave one. */
  answer?: string;
  fault?: Fault;
  totals: Totals;
}

/** All that is particular to one CLI, for one call. `Event` is the part of its output that Baton reads. */
export interface Session<Event> {
  args: string[];
  env: Environment;
  /** Where the CLI looks for the key that `api_key_env` names. */
  keyVariable: string;
  onEvent(event: Event): void;
  onStderr?(line: string): void;
  end(): Ending;
}

export type Driver<Event> = (call: Call, watch: Watch) => Session<Event>;

/** One refusal may be a login that the CLI is about to refresh. */
const HOPELESS_TRIES = 2;

export async function askCli<Event>(driver: Driver<Event>, call: Call): Promise<Answer> {
  const { backend, context } = call;
  const meter = new Meter(call);
  const stop = new AbortController();
  const hopeless: Fault[] = [];
  const thrown: unknown[] = [];
  let answered = 0;
  const session = driver(call, {
    goingOn(totals) {
      if (totals.calls <= answered) return;
      answered = totals.calls;
      hopeless.length = 0;
      meter.report(totals);
    },
    // Left alone, a CLI retries a wrong key or a dead server for minutes. Work under way is worth that wait.
    retrying(fault) {
      call.transcript.push(`[retry] ${fault.message}`);
      context.progress(`trying again: ${fault.message}`);
      const kind = kindOf(fault);
      if (kind === "key" || kind === "credit" || (kind === "unreachable" && answered === 0)) hopeless.push(fault);
      if (hopeless.length >= HOPELESS_TRIES) stop.abort();
    },
  });
  const program = backend.command ?? backend.type;
  const { exitCode, stderr } = await context.spawn({
    script: 'exec "$@"',
    args: [program, ...session.args, ...backend.args],
    cwd: context.cwd,
    env: { ...call.env, ...keysFor(call, session.keyVariable), ...session.env },
    stdin: call.brief,
    signal: AbortSignal.any([context.signal, stop.signal]),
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
    },
  });
  if (thrown.length > 0) throw thrown[0];
  if (exitCode === 126 || exitCode === 127) {
    return failure(`back end "${backend.name}" cannot start \`${program}\`: ${lastWords(stderr)}`, false);
  }
  const { answer, fault, totals } = session.end();
  meter.report({ ...totals, calls: Math.max(totals.calls, 1) });
  if (stderr.trim()) call.transcript.push(`[stderr] ${stderr.trim()}`);
  const cause = stop.signal.aborted ? hopeless.at(-1) : fault;
  // A CLI may exit with 0 when it is stopped, after words that were not its answer.
  if (!cause && exitCode === 0 && answer !== undefined) return { output: answer };
  const ended = `${program} exited with code ${exitCode}${answer === undefined ? " and no answer" : ""}`;
  return { ...failed(call, cause ?? { message: [ended, lastWords(stderr)].filter(Boolean).join(": ") }), exitCode };
}

function keysFor({ backend, context }: Call, keyVariable: string): Environment {
  if (backend.apiKeyEnv) return { [keyVariable]: keyFor(backend, context.credentials)?.value };
  return Object.fromEntries(
    keysOf(backend).map((name) => [name, backend.env[name] ?? (context.credentials[name] || undefined)]),
  );
}

function lastWords(stderr: string): string {
  const lines = stderr.split("\n").filter((line) => line.trim() !== "" && !/^\s+at /.test(line));
  return lines.slice(-4).join(" ").slice(-500);
}

/** The folders outside the workspace that a CLI must be let into. They are made, as a CLI refuses a missing one. */
export function outsideFolders({ outputs, valuesFolder, context }: Call): string[] {
  const folders = outputs.filter((path) => !isInside(path, context.cwd)).map((path) => dirname(path));
  for (const folder of folders) mkdirSync(folder, { recursive: true });
  return [...new Set([...folders, ...(valuesFolder ? [valuesFolder] : [])])];
}

/** `--flag value` for each value that there is. */
export function flagEach(flag: string, ...values: (string | undefined)[]): string[] {
  return values.flatMap((value) => (value === undefined ? [] : [flag, value]));
}
