// A run's view names its long texts and leaves them out, so that it stays small however much the steps printed.
import { createHash } from "node:crypto";
import { plainMasks } from "../../base/secrets/masks.js";
import { printableOutput } from "../../base/text/plain.js";
import { readBlobs } from "../../clients/git/history-files.js";
import { pathOfFile, storedFiles } from "../../clients/git/journal.js";
import type { Text } from "../../engine/events.js";
import type { Journal } from "../../runtime/journal/journal.js";
import type { Excerpt, TextRef } from "./model.js";

const LONGEST_INLINE = 160;
/** How many bytes are read from git at once. */
const BATCH_BYTES = 16 * 1024 * 1024;

interface Entry {
  id: string;
  text: Text;
  clean: (text: string) => string;
}

export class Texts {
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly journal: Journal) {}

  add(text: Text, format = printableOutput): TextRef {
    const clean = (stored: string) => format(plainMasks(stored));
    if (typeof text === "string" && text.length <= LONGEST_INLINE) return clean(text);
    const id = typeof text === "string" ? createHash("sha256").update(text).digest("hex").slice(0, 32) : text.file;
    this.entries.set(id, { id, text, clean });
    return { id };
  }

  /** An empty text is as good as none. */
  maybe(text: Text | undefined): TextRef | undefined {
    return text ? this.add(text) : undefined;
  }

  excerpt(id: string, longest: number): Excerpt | undefined {
    const entry = this.entries.get(id);
    return entry && excerptOf(entry.clean(this.journal.read(entry.text)), longest);
  }

  /** Every text, the last added first: a run's end says more than its start. The caller stops when it has enough. */
  async *excerpts(longest: number): AsyncGenerator<[id: string, excerpt: Excerpt]> {
    const { git } = this.journal.repo;
    const entries = [...this.entries.values()].reverse();
    const { head } = this.journal.committed;
    const hasFiles = head !== undefined && entries.some(({ text }) => typeof text !== "string");
    const stored = hasFiles ? await storedFiles(git, head) : new Map<string, string>();
    const blobOf = ({ text }: Entry) => (typeof text === "string" ? undefined : stored.get(pathOfFile(text.file)));
    for (const batch of inBatches(entries)) {
      const blobs = batch.flatMap((entry) => blobOf(entry) ?? []);
      const contents = (blobs.length > 0 ? await readBlobs(git, blobs) : []).values();
      for (const entry of batch) {
        const text = blobOf(entry) ? String(contents.next().value) : this.journal.read(entry.text);
        yield [entry.id, excerptOf(entry.clean(text), longest)];
      }
    }
  }
}

function* inBatches(entries: Entry[]): Generator<Entry[]> {
  let batch: Entry[] = [];
  let bytes = 0;
  for (const entry of entries) {
    batch.push(entry);
    bytes += typeof entry.text === "string" ? 0 : entry.text.size;
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  yield batch;
}

function excerptOf(text: string, longest: number): Excerpt {
  if (text.length <= longest) return { head: text };
  // Copied, because a slice would keep the whole text in memory.
  const copy = (part: string) => Buffer.from(part).toString();
  return {
    head: copy(text.slice(0, longest / 2)),
    omitted: text.length - longest,
    tail: copy(text.slice(-longest / 2)),
  };
}
