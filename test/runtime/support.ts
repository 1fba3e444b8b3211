import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { stringify } from "yaml";
import { scratchDir, scratchRepo } from "../support/scratch.js";

export const workflowText = (steps, more = {}) => stringify({ name: "w", description: "A test", ...more, steps });

/**
 * A repository whose workflow `w` has these steps. Steps can leave notes in `$OUT`, a folder outside it:
 * `echo x >> $OUT/trace` shows in `repo.trace()`.
 */
export function project(steps, more = {}, files = {}) {
  return withNotes(scratchRepo({ "workflows/w.yaml": workflowText(steps, more), ...files }));
}

export function withNotes(repo, out = scratchDir()) {
  repo.env.OUT = out;
  repo.out = (name) => join(out, name);
  repo.trace = (name = "trace") => (repo.has(repo.out(name)) ? repo.read(repo.out(name)).trimEnd().split("\n") : []);
  /** Runs a command with --json, and gives its document and exit code. */
  repo.json = async (...args) => {
    const options = typeof args.at(-1) === "object" ? [args.pop()] : [];
    const result = await repo.baton(...args, "--json", ...options);
    expect(result.stderr).not.toMatch(/^\s+at .*\(/m);
    const { json, code, stderr } = result;
    return Object.assign(json, { code, stderr });
  };
  /** A latch for a step to wait at with `read < $OUT/name`. The call that it gives lets the step go on. */
  repo.latch = (name = "latch") => {
    execFileSync("mkfifo", [repo.out(name)]);
    return () => writeFile(repo.out(name), "\n");
  };
  return repo;
}

/** A step that notes its own id, then runs `command`. */
export const step = (id, command = "", more = {}) => ({ id, command: `echo ${id} >> $OUT/trace\n${command}`, ...more });

/** Bash that succeeds from its nth run on. */
export const fromRun = (n, name = "count") => `echo >> $OUT/${name}; test $(wc -l < $OUT/${name}) -ge ${n}`;

export const statuses = ({ steps }) =>
  Object.fromEntries(Object.entries(steps).map(([id, { status }]) => [id, status]));

export function isRunning(pid) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).startsWith("Z");
  } catch {
    return false;
  }
}

export const pidIn = (repo, name) => Number(readFileSync(repo.out(name), "utf8"));

/** Settings and a script for a `command` back end. The script has its brief in `$brief`. */
export function scriptedAgent(script, settings = {}) {
  return {
    "baton.yaml": stringify({
      backend: "script",
      backends: { script: { type: "command", command: "./agent.sh" } },
      ...settings,
    }),
    "agent.sh": `#!/usr/bin/env bash\nbrief=$(cat)\nprintf %s "$brief" > "$OUT/brief-$BATON_STEP-$BATON_ITERATION"\n${script}\n`,
  };
}
