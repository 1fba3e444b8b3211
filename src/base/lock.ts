// A lock that a killed process cannot leave stuck. Each contender raises a flag named after itself and looks for
// others' flags; flags of dead processes count for nothing.
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { identify, isAlive, type ProcessId } from "./processes.js";
import { unlessGone } from "./unless-gone.js";

export interface Holder extends ProcessId {
  note: string;
}

export type Locking = { release(): void } | { holder: Holder };

const HELD = ".held";
const CONTENTION_MS = 20;

export async function tryLock(folder: string, note: string): Promise<Locking> {
  const { pid, started } = identify(process.pid);
  const flag = join(folder, `${pid}-${Buffer.from(started).toString("hex")}`);
  const release = () => {
    for (const path of [flag + HELD, flag]) rmSync(path, { force: true });
    unlessGone(() => rmdirSync(folder));
  };
  for (;;) {
    mkdirSync(folder, { recursive: true });
    const raised = unlessGone(() => writeFileSync(flag, note) ?? true);
    if (raised && liveFlags(folder).every((other) => other.pid === pid)) {
      writeFileSync(flag + HELD, "");
      return { release };
    }
    release();
    const holder = holderOf(folder);
    if (holder) return { holder };
    await sleep(Math.random() * CONTENTION_MS);
  }
}

export function holderOf(folder: string): Holder | undefined {
  const held = liveFlags(folder).find(({ name }) => name.endsWith(HELD));
  const note = held && unlessGone(() => readFileSync(join(folder, held.name.slice(0, -HELD.length)), "utf8"));
  return held && note !== undefined ? { pid: held.pid, started: held.started, note } : undefined;
}

function liveFlags(folder: string): (ProcessId & { name: string })[] {
  return (unlessGone(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const [, pid, started] = /^(\d+)-([0-9a-f]*)/.exec(name) ?? [];
    if (pid === undefined) return [];
    const flag = { name, pid: Number(pid), started: Buffer.from(started ?? "", "hex").toString() };
    if (isAlive(flag)) return [flag];
    rmSync(join(folder, name), { force: true });
    return [];
  });
}
