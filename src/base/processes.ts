import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "./errors.js";

/** A process, told apart from a later one with the same id by when it started. */
export interface ProcessId {
  pid: number;
  started: string;
}

interface ProcessInfo extends ProcessId {
  parent: number;
  group: number;
}

const TERM_GRACE_MS = 2000;
const KILL_GRACE_MS = 5000;
const POLL_MS = 10;
let boot: string | undefined;

/** Live processes only: a zombie that nobody reaps, as in a container, has ended. */
function describe(pid: number): ProcessInfo | undefined {
  if (process.platform !== "linux") return listWithPs(["-p", String(pid)])[0];
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (fields[0] === "Z") return undefined;
    return { pid, parent: Number(fields[1]), group: Number(fields[2]), started: `${bootId()}/${fields[19]}` };
  } catch {
    return undefined;
  }
}

function bootId(): string {
  boot ??= readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
  return boot;
}

function listWithPs(selection: string[]): ProcessInfo[] {
  const { stdout } = spawnSync("ps", [...selection, "-o", "pid=,ppid=,pgid=,stat=,lstart="], {
    encoding: "utf8",
    env: { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" },
  });
  return [...(stdout ?? "").matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(.*\S)/gm)].map((row) => ({
    pid: Number(row[1]),
    parent: Number(row[2]),
    group: Number(row[3]),
    started: row[4] ?? "",
  }));
}

export function identify(pid: number): ProcessId {
  return { pid, started: describe(pid)?.started ?? "" };
}

export function isAlive({ pid, started }: ProcessId): boolean {
  return started === "" ? send(pid, 0) : describe(pid)?.started === started;
}

/** This process and those above it, nearest first. */
export function ancestry(): ProcessInfo[] {
  const chain: ProcessInfo[] = [];
  for (let info = describe(process.pid); info; info = info.parent > 0 ? describe(info.parent) : undefined) {
    chain.push(info);
  }
  return chain;
}

/** Whether the group that `leader` began may still exist, and its id has not passed to a stranger. */
export function ownsGroup(leader: ProcessId): boolean {
  if (process.platform === "linux" && !leader.started.startsWith(bootId())) return false;
  return send(-leader.pid, 0) && (describe(leader.pid)?.started ?? leader.started) === leader.started;
}

function allProcesses(): ProcessInfo[] {
  if (process.platform !== "linux") return listWithPs(["-A"]);
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? (describe(Number(name)) ?? []) : []));
}

function groupIsAlive(group: number): boolean {
  return send(-group, 0) && allProcesses().some((info) => info.group === group);
}

/** A group and those that its processes lead in turn, as an agent CLI starts one for each command. */
function groupsUnder(group: number): number[] {
  const groups = new Set([group]);
  const all = send(-group, 0) ? allProcesses() : [];
  const groupOf = new Map(all.map((info) => [info.pid, info.group]));
  // A Set's loop also visits what is added during it.
  for (const above of groups) {
    for (const info of all) if (info.pid === info.group && groupOf.get(info.parent) === above) groups.add(info.group);
  }
  return [...groups];
}

/** Asks a process group and those under it to end, then makes them, and returns when they are gone. */
export async function endGroup(group: number): Promise<void> {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(group), "/t", "/f"]);
    return;
  }
  let groups = groupsUnder(group);
  for (const [signal, grace] of [
    ["SIGTERM", TERM_GRACE_MS],
    ["SIGKILL", KILL_GRACE_MS],
  ] as const) {
    groups = groups.filter((each) => send(-each, signal));
    for (const deadline = Date.now() + grace; Date.now() < deadline; await sleep(POLL_MS)) {
      if (!groups.some(groupIsAlive)) return;
    }
  }
}

function send(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch (error) {
    return signal === 0 && codeOf(error) === "EPERM";
  }
}
