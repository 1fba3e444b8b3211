// Finds one repository's agent transcripts, and streams them into activities.
import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import type { Activity } from "./activity.js";
import { movesOf } from "./moves.js";
import { excerpt } from "./secrets.js";
import { type Entry, entriesOf } from "./transcript-rows.js";

const LONGEST_ROW = 16 * 2 ** 20;
const LONGEST_REQUEST = 1000;
const MOST_MOVES = 100;
const NEWLINE = 10;

export interface Scope {
  root: string;
  /** Milliseconds since the epoch. It moves forward during a read that finds too much. */
  since: number;
}

/** The files in Claude Code's and Codex's own folders that may be in scope, newest first. */
export function findTranscripts({ root, since }: Scope, env: NodeJS.ProcessEnv): string[] {
  const projects = join(env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "projects");
  // Claude Code names a folder after the place it was started in, which may be below the root.
  const dashed = (path: string) => path.replace(/[^A-Za-z0-9]/g, "-").slice(0, 200);
  const ours = (existsSync(projects) ? readdirSync(projects) : []).filter((name) =>
    dashed(name).startsWith(dashed(root)),
  );
  return [...ours.map((name) => join(projects, name)), join(env.CODEX_HOME || join(homedir(), ".codex"), "sessions")]
    .flatMap(transcriptsIn)
    .map((path) => ({ path, changed: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity }))
    .filter(({ changed }) => changed >= since)
    .sort((one, other) => other.changed - one.changed)
    .map(({ path }) => path);
}

export function transcriptsIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".jsonl")).map((name) => join(folder, name));
}

/** One activity for each request in scope, with the moves that the agent made for it. */
export async function* readTranscript(path: string, scope: Scope): AsyncGenerator<Activity> {
  const { root } = scope;
  let session: Extract<Entry, { kind: "session" }> | undefined;
  let open: Activity | undefined;
  for await (const line of lines(path)) {
    const row = parseJson(line);
    for (const entry of isRecord(row) ? entriesOf(row) : []) {
      const ours = !session?.cwd || `${session.cwd}${sep}`.startsWith(`${root}${sep}`);
      // Codex keeps every project in one folder, and a file never changes its project.
      if (!ours && session?.source === "codex") return;
      if (entry.kind === "session") {
        if (open && entry.id !== session?.id) {
          yield open;
          open = undefined;
        }
        session = entry;
      } else if (entry.kind === "call") {
        if (ours && open && open.moves.length < MOST_MOVES) open.moves.push(...movesOf(entry.tool, entry.input, root));
      } else if (entry.text.trim() !== "") {
        if (open) yield open;
        open = undefined;
        if (!session || !ours || !(entry.at >= scope.since)) continue;
        const text = excerpt(entry.text, LONGEST_REQUEST);
        open = { source: session.source, id: session.id, at: entry.at, text, moves: [] };
      }
    }
  }
  if (open) yield open;
}

/** Unlike `readline`, this drops a line that is too long instead of holding it. */
async function* lines(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let parts: Buffer[] = [];
  let length = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const part = chunk.subarray(start, newline < 0 ? chunk.length : newline + 1);
      start += part.length;
      length += part.length;
      if (length > LONGEST_ROW) parts = [];
      else parts.push(part);
      if (newline < 0) continue;
      yield decoder.decode(Buffer.concat(parts));
      parts = [];
      length = 0;
    }
  }
  yield decoder.decode(Buffer.concat(parts));
}
