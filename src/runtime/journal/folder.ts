// What a clone keeps beside a run's ref: the write-ahead log, files not yet committed, and notes on local processes.
import {
  appendFileSync,
  closeSync,
  existsSync,
  fdatasyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { crashPoint } from "../../base/crash-points.js";
import { unlessGone } from "../../base/lock.js";
import type { Repository } from "../../clients/git/repository.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";

export class RunFolder {
  readonly path: string;
  readonly lock: string;
  private log: number | undefined;

  constructor({ commonDir }: Repository, id: string) {
    this.path = join(commonDir, "baton", "runs", id);
    this.lock = join(commonDir, "baton", "locks", id);
  }

  at(...names: string[]): string {
    return join(this.path, ...names);
  }

  /** The log's whole lines. A crash may have torn the last. */
  readLog(): string[] {
    const lines = this.read("log.jsonl").split("\n").slice(0, -1);
    const torn = lines.findIndex((line) => !isRecord(parseJson(line)));
    return torn < 0 ? lines : lines.slice(0, torn);
  }

  /** Returns once the lines are on the disk. */
  appendLog(lines: string[]): void {
    crashPoint("before-log-write");
    if (this.log === undefined) {
      mkdirSync(this.path, { recursive: true });
      const whole = this.readLog().reduce((size, line) => size + Buffer.byteLength(line) + 1, 0);
      this.log = openSync(this.at("log.jsonl"), "a");
      truncateSync(this.at("log.jsonl"), whole);
    }
    try {
      writeFileSync(this.log, `${lines.join("\n")}\n`);
      fdatasyncSync(this.log);
    } catch (error) {
      // Opening it again mends a line that was half written.
      this.closeLog();
      throw error;
    }
    crashPoint("after-log-write");
  }

  closeLog(): void {
    if (this.log !== undefined) closeSync(this.log);
    this.log = undefined;
  }

  /** For when the ref holds all that the log does. */
  clearLog(): void {
    this.closeLog();
    crashPoint("before-log-removal");
    this.remove("log.jsonl");
    this.remove("files");
  }

  /** Writes a whole file or none of it. */
  write(name: string, content: string | Buffer, { durably = false } = {}): void {
    const path = this.at(name);
    mkdirSync(dirname(path), { recursive: true });
    const partial = this.at(`partial-${process.pid}`);
    writeFileSync(partial, content, { flush: durably });
    renameSync(partial, path);
  }

  append(name: string, line: string): void {
    if (!existsSync(this.path)) mkdirSync(this.path, { recursive: true });
    appendFileSync(this.at(name), `${line}\n`);
  }

  /** The ids of the executors that this clone has started for the run. */
  executors(): string[] {
    return this.read("executors").split("\n").filter(Boolean);
  }

  read(name: string): string {
    return unlessGone(() => readFileSync(this.at(name), "utf8")) ?? "";
  }

  list(name: string): string[] {
    return unlessGone(() => readdirSync(this.at(name))) ?? [];
  }

  remove(name = ""): void {
    rmSync(this.at(name), { recursive: true, force: true });
  }
}
