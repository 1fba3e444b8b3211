// One run's events and files: those in its ref, then those that only the write-ahead log has so far.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { crashPoint } from "../../base/crash-points.js";
import { messageOf, UserError } from "../../base/errors.js";
import { writeJson } from "../../base/json.js";
import { unlessGone } from "../../base/unless-gone.js";
import { readBlob } from "../../clients/git/history-files.js";
import {
  JOURNAL_FORMAT,
  pathOfChunk,
  pathOfFile,
  RUNS,
  readChunks,
  storedFiles,
  writeBlobs,
  writeCommit,
} from "../../clients/git/journal.js";
import { moveRef, tipOf } from "../../clients/git/refs.js";
import type { Repository } from "../../clients/git/repository.js";
import type { RunEvent, StoredFile, Text } from "../../engine/events.js";
import { RunFolder } from "./folder.js";

/** Longer texts go in files, so that folding a run does not read them. */
const LONGEST_INLINE = 4096;

export class JournalError extends UserError {}

/** A commit of the journal, and what it holds. */
export interface Committed {
  head?: string;
  format: number;
  chunks: number;
  events: RunEvent[];
}

/** What a checkpoint says of the run besides its events. */
export interface Digest {
  message: string;
  texts: Record<string, string>;
}

export class Journal {
  readonly id: string;
  readonly ref: string;
  readonly folder: RunFolder;
  committed: Committed = { format: JOURNAL_FORMAT, chunks: 0, events: [] };
  pending: RunEvent[] = [];
  /** Pending events that no other process can know of yet. */
  unlogged: RunEvent[] = [];
  /** Names of the folder's files that the ref has. */
  private readonly filesCommitted = new Set<string>();
  /** A commit whose files the pending events may name. */
  private filesFrom: string | undefined;
  private lastRead: { file: string; text: string } | undefined;

  /** `name` is `<workflow>/<run id>`. */
  constructor(
    readonly repo: Repository,
    readonly name: string,
  ) {
    this.id = name.slice(name.indexOf("/") + 1);
    this.ref = RUNS + name;
    this.folder = new RunFolder(repo, this.id);
  }

  get events(): RunEvent[] {
    return [...this.committed.events, ...this.pending];
  }

  /** The journal of a new run that goes on from this one's last commit. It has no ref yet. */
  branch(id: string): Journal {
    const journal = new Journal(this.repo, `${this.name.slice(0, this.name.indexOf("/"))}/${id}`);
    journal.committed = this.committed;
    journal.filesFrom = this.committed.head;
    return journal;
  }

  /** Reads what the disk holds, and says whether that is news. */
  async load(): Promise<boolean> {
    // The log first: an executor that ends meanwhile has put it in the ref.
    const lines = this.folder.readLog();
    const head = await tipOf(this.repo.git, this.ref);
    if (!head) throw new UserError(`run ${this.id} is gone`, "List the runs: baton runs");
    const before = [this.committed.head, this.pending.at(-1)?.event].join();
    const committed = head === this.committed.head ? this.committed : await this.readAt(head);
    const logged = await this.parse(lines);
    this.committed = committed;
    this.pending = missingFrom(committed, logged);
    this.unlogged = [];
    return before !== [head, this.pending.at(-1)?.event].join();
  }

  async readAt(head: string): Promise<Committed> {
    const { format, chunks } = await readChunks(this.repo.git, head, this.name);
    const events = await this.parse(chunks.flatMap((chunk) => chunk.split("\n").filter(Boolean)));
    return { head, format, chunks: chunks.length, events: missingFrom({ events: [] }, events) };
  }

  async parse(lines: string[]): Promise<RunEvent[]> {
    if (lines.length === 0) return [];
    // The validators are large, and a run that has just been made reads no event.
    const { parseEvent, UnknownEvent } = await import("./event-format.js");
    return lines.map((line, index) => {
      try {
        return parseEvent(line);
      } catch (error) {
        if (error instanceof UnknownEvent) {
          const message = `run ${this.id} holds an event that this Baton does not know: ${error.message}`;
          throw new UserError(message, "Upgrade Baton to open it.");
        }
        throw this.damaged(`event ${index + 1} cannot be read: ${messageOf(error)}`);
      }
    });
  }

  damaged(why: string): UserError {
    return new UserError(
      `the journal of run ${this.id} is damaged: ${why}`,
      `Its history may show how: git log -p ${this.ref}`,
    );
  }

  add(event: RunEvent): void {
    this.pending.push(event);
    this.unlogged.push(event);
  }

  /** Makes every event so far survive a crash. */
  flush(): void {
    if (this.unlogged.length === 0) return;
    this.writing(() => this.folder.appendLog(this.unlogged.map((event) => writeJson(event))));
    this.unlogged = [];
  }

  store(text: string): Text {
    if (text.length <= LONGEST_INLINE) return text;
    const stored = this.storeFile(Buffer.from(text));
    // The next step or the report is likely to ask for it, and reading it back would take two more copies.
    this.lastRead = { file: stored.file, text: text.toWellFormed() };
    return stored;
  }

  storeFile(bytes: Buffer): StoredFile {
    const file = createHash("sha256").update(bytes).digest("hex").slice(0, 32);
    this.writing(() => this.folder.write(`files/${file}`, bytes, { durably: true }));
    crashPoint("after-file-write");
    return { file, size: bytes.length };
  }

  read(text: Text): string {
    if (typeof text === "string") return text;
    if (this.lastRead?.file !== text.file) this.lastRead = { file: text.file, text: this.readFile(text).toString() };
    return this.lastRead.text;
  }

  readFile({ file }: StoredFile): Buffer {
    const local = unlessGone(() => readFileSync(this.folder.at("files", file)));
    const fromCommit = (commit: string) => readBlob(this.repo.git, `${commit}:${pathOfFile(file)}`);
    try {
      return local ?? fromCommit(this.ref);
    } catch {
      if (this.filesFrom) return fromCommit(this.filesFrom);
      throw this.damaged(`its file ${file} is missing`);
    }
  }

  /** Writes the pending events as a commit, which `accept` then makes the run's. */
  async prepare({ message, texts }: Digest): Promise<Required<Committed> & { files: string[] }> {
    const { git } = this.repo;
    const { head: parent, chunks, events: earlier } = this.committed;
    const events = [...this.pending];
    const chunk = events.map((event) => `${writeJson(event)}\n`).join("");
    const files = this.folder.list("files").filter((file) => !this.filesCommitted.has(file));
    try {
      const written = await writeBlobs(
        git,
        files.map((file) => this.folder.at("files", file)),
      );
      const blobs = this.filesFrom ? await storedFiles(git, this.filesFrom) : new Map<string, string>();
      for (const [index, file] of files.entries()) blobs.set(pathOfFile(file), written[index] ?? "");
      const head = await writeCommit(git, {
        parent,
        message,
        blobs,
        texts: { ...texts, [pathOfChunk(chunks)]: chunk },
      });
      return { head, format: JOURNAL_FORMAT, chunks: chunks + 1, events: earlier.concat(events), files };
    } catch (error) {
      throw this.cannotWrite(error);
    }
  }

  /** Says no if the ref is not where it was last seen. With an empty `from`, it must not exist. */
  async accept(next: Required<Committed> & { files: string[] }, from = this.committed.head): Promise<boolean> {
    const moved = await moveRef(this.repo.git, this.ref, next.head, from).catch((error: unknown) => {
      throw this.cannotWrite(error);
    });
    if (!moved) return false;
    const taken = new Set(this.pending.splice(0, next.events.length - this.committed.events.length));
    this.unlogged = this.unlogged.filter((event) => !taken.has(event));
    this.committed = next;
    this.filesFrom = undefined;
    for (const file of next.files) this.filesCommitted.add(file);
    return true;
  }

  /** Goes on from another commit, with `events` as the pending ones. The ref moves at the next `accept`. */
  rebase(onto: Committed, events: RunEvent[]): void {
    if (events.length > 0) this.filesFrom ??= this.committed.head;
    this.committed = onto;
    this.pending = events;
    this.unlogged = this.unlogged.filter((event) => events.includes(event));
    this.filesCommitted.clear();
  }

  /** Lets go of the log, and removes it if the ref holds everything. */
  close(): void {
    if (this.pending.length > 0) this.folder.closeLog();
    else this.folder.clearLog();
  }

  writing<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw this.cannotWrite(error);
    }
  }

  cannotWrite(cause: unknown): JournalError {
    const next = this.committed.head ? `then go on with: baton resume ${this.id}` : "then try again.";
    const hint = `Free some space, or make ${this.repo.commonDir} writable; ${next}`;
    return new JournalError(`cannot write the journal of run ${this.id}: ${messageOf(cause)}`, hint, { cause });
  }
}

/** The events that a commit does not hold, each once. */
export function missingFrom({ events }: Pick<Committed, "events">, candidates: RunEvent[]): RunEvent[] {
  if (candidates.length === 0) return [];
  const known = new Set(events.map(({ event }) => event));
  return candidates.filter(({ event }) => !known.has(event) && known.add(event));
}
