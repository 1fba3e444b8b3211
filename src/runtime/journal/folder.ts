// What a clone keeps beside a run's ref: the write-ahead log, files not yet committed, and notes on local processes.
import {
  appendFileSync,
  closeSync,
  cpSync,
  existsSync,
  fdatasyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { crashPoint } from "../../base/crash-points.js";
import { UserError } from "../../base/errors.js";
import { unlessGone } from "../../base/unless-gone.js";
import type { Repository } from "../../clients/git/repository.js";
import { fromLogLine, lostItsLineBreak, toLogLine } from "./log-line.js";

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

  /** The JSON of each logged event. A crash may have torn the last line; any other fault would lose an event. */
  readLog(): string[] {
    const lines = this.read("log.jsonl").split("\n");
    if (lostItsLineBreak(lines.pop() ?? "")) throw this.damagedLog(lines.length + 1);
    return lines.map((line, index) => {
      const json = fromLogLine(line);
      if (json === undefined) throw this.damagedLog(index + 1);
      return json;
    });
  }

  private damagedLog(line: number): UserError {
    return new UserError(
      `line ${line} of the write-ahead log ${this.at("log.jsonl")} is damaged`,
      "Mend the line, or delete the file to go on from the run's last commit. Steps that started after that commit " +
        "then run again, `once` steps too: the file shows which they are.",
    );
  }

  /** Returns once the lines are on the disk. */
  appendLog(lines: string[]): void {
    crashPoint("before-log-write");
    if (this.log === undefined) {
      mkdirSync(this.path, { recursive: true });
      this.log = openSync(this.at("log.jsonl"), "a");
      truncateSync(this.at("log.jsonl"), readFileSync(this.at("log.jsonl")).lastIndexOf("\n") + 1);
    }
    try {
      writeFileSync(this.log, `${lines.map(toLogLine).join("\n")}\n`);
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

  /** Takes a file from another run's folder, if it has it. */
  copy(from: RunFolder, name: string): void {
    if (existsSync(from.at(name))) cpSync(from.at(name), this.at(name));
  }

  /** Moves a file's times on. Replacing the file instead would make the next sync of the log dearer. */
  touch(name: string): void {
    const now = new Date();
    if (existsSync(this.at(name))) utimesSync(this.at(name), now, now);
    else this.write(name, "");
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
    return (this.has(name) && unlessGone(() => readFileSync(this.at(name), "utf8"))) || "";
  }

  list(name: string): string[] {
    return unlessGone(() => readdirSync(this.at(name))) ?? [];
  }

  remove(name = ""): void {
    if (this.has(name)) rmSync(this.at(name), { recursive: true, force: true });
  }

  /** Each step asks for files that are mostly absent, and an error costs more than a look. */
  private has(name: string): boolean {
    return lstatSync(this.at(name), { throwIfNoEntry: false }) !== undefined;
  }
}
