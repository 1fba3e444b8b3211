// Reads journals with git and the file system alone, so that Baton is not its own witness.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "../scratch.mjs";

export function refsUnder(repository, prefix) {
  return git(repository, ["for-each-ref", "--format=%(refname)", `refs/baton/${prefix}`]).match(/.+/g) ?? [];
}

export function eventsAt(repository, ref) {
  if (git(repository, ["for-each-ref", ref]) === "") return [];
  return parse(git(repository, ["grep", "-h", "-a", "", ref, "--", "events"]));
}

/** The events of a clone's ref, then those of its write-ahead log. Call it while no executor is alive. */
export function eventsOnDisk(clone, run) {
  const log = join(clone, ".git/baton/runs", run, "log.jsonl");
  const events = [
    ...eventsAt(clone, `refs/baton/runs/soak/${run}`),
    ...parse(existsSync(log) ? readFileSync(log, "utf8") : ""),
  ];
  return [...new Map(events.map((event) => [event.event, event])).values()];
}

export function filesAt(repository, ref) {
  const paths = git(repository, ["ls-tree", "-r", "--name-only", ref, "files"]).match(/.+/g) ?? [];
  return new Set(paths.map((path) => path.slice("files/".length).replace("/", "")));
}

/** A line with no end was being written at the kill. */
function parse(text) {
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
