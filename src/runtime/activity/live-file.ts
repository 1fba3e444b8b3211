// The activity of an attempt that has no result yet, on this machine's disk, for other processes to follow.
//
// It is a folder of segments, each named by the offset at which it starts. The first and the last two are kept.
import { createHash } from "node:crypto";
import { appendFileSync, closeSync, fstatSync, mkdirSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { unlessGone } from "../../base/unless-gone.js";
import type { RunFolder } from "../journal/folder.js";

export const LIVE_FOLDER = "activity";
const SEGMENT_BYTES = 2 * 1024 * 1024;

export interface AttemptId {
  key: string;
  attempt: number;
}

function nameOf({ key, attempt }: AttemptId): string {
  return join(LIVE_FOLDER, `${createHash("sha256").update(key).digest("hex").slice(0, 16)}-${attempt}`);
}

export function hasLiveFile(folder: RunFolder, id: AttemptId): boolean {
  return folder.list(nameOf(id)).length > 0;
}

/** For when the attempt's result is in the journal. */
export function removeLiveFile(folder: RunFolder, id: AttemptId): void {
  folder.remove(nameOf(id));
}

export class LiveWriter {
  private readonly name: string;
  private readonly starts: number[] = [];
  private size = 0;

  constructor(
    private readonly folder: RunFolder,
    id: AttemptId,
  ) {
    this.name = nameOf(id);
  }

  /** `lines` ends with a line break, so no segment starts inside a line. */
  append(lines: string): void {
    const { folder, name, starts } = this;
    if (starts.length === 0) {
      folder.remove(name);
      mkdirSync(folder.at(name), { recursive: true });
    }
    if (this.size - (starts.at(-1) ?? -Infinity) >= SEGMENT_BYTES) starts.push(this.size);
    appendFileSync(folder.at(name, String(starts.at(-1))), lines);
    this.size += Buffer.byteLength(lines);
    if (starts.length > 3) folder.remove(join(name, String(starts.splice(1, 1)[0])));
  }
}

/** Holds its segment open, so it can read to the end even after the folder is removed. */
export class LiveReader {
  /** Whether the attempt had a live file at any read. One that ends within a moment has none. */
  isFound = false;
  private readonly name: string;
  private segment: { fd: number; start: number } | undefined;

  constructor(
    private readonly folder: RunFolder,
    id: AttemptId,
    /** How far it has read. */
    public offset = 0,
  ) {
    this.name = nameOf(id);
  }

  /** The whole lines after `offset`, of one segment. `hasGap` says that some before them are gone. */
  read(): { lines: string; hasGap: boolean } {
    // Listed first: once a later segment exists, the one before it is complete.
    const starts = this.starts();
    this.segment ??= this.open(starts.findLast((start) => start <= this.offset));
    const lines = this.rest();
    const next = starts.find((start) => start > (this.segment?.start ?? this.offset));
    if (lines !== "" || next === undefined) return { lines, hasGap: false };
    const hasGap = next > this.offset;
    this.close();
    this.offset = next;
    const later = this.read();
    return { ...later, hasGap: hasGap || later.hasGap };
  }

  /** Moves on to the last segment but one, if it is behind that, and says whether it did. */
  skipAhead(): boolean {
    const recent = this.starts().at(-2) ?? 0;
    if (recent <= this.offset) return false;
    this.close();
    this.offset = recent;
    return true;
  }

  close(): void {
    if (this.segment) closeSync(this.segment.fd);
    this.segment = undefined;
  }

  private starts(): number[] {
    return this.folder
      .list(this.name)
      .map(Number)
      .sort((a, b) => a - b);
  }

  private open(start: number | undefined): LiveReader["segment"] {
    if (start === undefined) return undefined;
    const fd = unlessGone(() => openSync(this.folder.at(this.name, String(start)), "r"));
    if (fd === undefined) return undefined;
    this.isFound = true;
    return { fd, start };
  }

  private rest(): string {
    if (!this.segment) return "";
    const { fd, start } = this.segment;
    const position = this.offset - start;
    const bytes = Buffer.allocUnsafe(Math.max(0, fstatSync(fd).size - position));
    const length = bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, position)).lastIndexOf("\n") + 1;
    this.offset += length;
    return bytes.toString("utf8", 0, length);
  }
}
