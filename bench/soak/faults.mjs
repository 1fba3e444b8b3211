// Judges a finished trial. Each of the four lists describes the faults of one kind.
import { spawnSync } from "node:child_process";

/**
 * `trace` is what the steps and the soak wrote, split into words. `sighted` holds every event that was ever read from
 * a disk, `final` those of the finished journal and `files` its files. `setAside` are the unpushed events of an
 * executor that was taken over: they are kept apart, and their steps may run again.
 */
export function findFaults({ trace, sighted, final, files, setAside, alive }) {
  const lines = (verb) => trace.flatMap(([first, ...words], at) => (first === verb ? [{ at, words }] : []));
  const tokensOf = (events) => events.flatMap(({ result }) => (result && !result.error && result.output) || []);
  const kept = new Set([...final, ...setAside].map(({ event }) => event));
  const keptTokens = new Set(tokensOf([...final, ...setAside]));
  const handedOn = new Set(lines("saw").map(({ words: [token] }) => token));
  const recorded = new Set([...tokensOf(sighted), ...handedOn]);
  for (const token of tokensOf(setAside)) recorded.delete(token);
  const begins = lines("begin");
  const passes = [...lines("allow"), ...lines("end")];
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
          .map(() => `${key} ran again after ${token} was recorded`),
      ),
    gates: begins.flatMap(({ at, words: [key, , guards] }) =>
      (guards ? guards.split(",") : [])
        .filter((guard) => !passes.some((pass) => pass.at < at && pass.words[0] === guard))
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
