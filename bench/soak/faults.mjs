// Judges a finished trial. Each of the four lists describes the faults of one kind.
import { spawnSync } from "node:child_process";
import { topOf } from "./send-backs.mjs";

/**
 * `trace` is what the steps and the soak wrote, split into words. `sighted` holds every event that was ever read from
 * a disk, `final` those of the finished journal and `files` its files. `setAside` are the unpushed events of an
 * executor that was taken over: they are kept apart, and their steps may run again. `sendBacks` has each redo, fork and
 * revision that took effect, by its number in the trace.
 */
export function findFaults({ trace, sighted, final, files, setAside, alive, sendBacks }) {
  const lines = (verb) => trace.flatMap(([first, ...words], at) => (first === verb ? [{ at, words }] : []));
  const tokensOf = (events) => events.flatMap(({ result }) => (result && !result.error && result.output) || []);
  const kept = new Set([...final, ...setAside].map(({ event }) => event));
  const keptTokens = new Set(tokensOf([...final, ...setAside]));
  const handedOn = new Set(lines("saw").map(({ words: [token] }) => token));
  const recorded = new Set([...tokensOf(sighted), ...handedOn]);
  for (const token of tokensOf(setAside)) recorded.delete(token);
  const begins = lines("begin");
  const allowed = lines("allow");
  const passes = [...allowed, ...lines("end")];
  const sentBack = lines("send-back").flatMap(({ at, words: [number] }) =>
    sendBacks[number] ? { at, ...sendBacks[number] } : [],
  );
  const between = (from, to) => sentBack.filter(({ at }) => from < at && at < to);
  const holdsUntil = (pass, at) => {
    const [key] = pass.words;
    const names = [key, topOf(key), allowed.includes(pass) && "approvals"];
    return pass.at < at && !between(pass.at, at).some(({ voids }) => names.some((name) => voids.includes(name)));
  };
  const namedFiles = JSON.stringify(final).match(/(?<="file":")\w+/g) ?? [];

  return {
    lost: [
      ...sighted.filter(({ event }) => !kept.has(event)).map(({ type, event }) => `the ${type} event ${event} is gone`),
      ...[...handedOn].filter((token) => !keptTokens.has(token)).map((token) => `${token} was used, and is not kept`),
      ...namedFiles.filter((file) => !files.has(file)).map((file) => `the journal's file ${file} is gone`),
      ...lines("missing").map(({ words: [token] }) => `the file that ${token} made was not in the workspace`),
    ],
    repeated: lines("end")
      .filter(({ words: [, token] }) => recorded.has(token))
      .flatMap(({ at, words: [key, token] }) =>
        begins
          .filter((begin) => begin.at > at && begin.words[0] === key)
          .filter((begin) => !between(at, begin.at).some(({ reopens }) => reopens.includes(topOf(key))))
          .map(() => `${key} ran again after ${token} was recorded`),
      ),
    gates: begins.flatMap(({ at, words: [key, , guards] }) =>
      (guards ? guards.split(",") : [])
        .filter((guard) => !passes.some((pass) => pass.words[0] === guard && holdsUntil(pass, at)))
        .map((guard) => `${key} began before ${guard} had passed`),
    ),
    processes: [
      ...lines("overlap").map(({ words: [key] }) => `${key} began again beside its old process`),
      ...alive.map((pid) => `process ${pid} outlived the run`),
    ],
  };
}

/** Those of the steps' processes that still run. Each has the trial's folder in its arguments, unlike a reused id. */
export function survivors(trace, folder) {
  const pids = trace.flatMap(([verb, pid]) => (verb === "process" ? pid : []));
  if (pids.length === 0) return [];
  const { stdout, error } = spawnSync("ps", ["-ww", "-o", "pid=,args=", "-p", pids.join(",")], { encoding: "utf8" });
  if (error) throw error;
  return stdout.split("\n").flatMap((row) => (row.includes(folder) ? Number.parseInt(row, 10) : []));
}
