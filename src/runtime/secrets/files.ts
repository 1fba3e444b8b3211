// Files and commits that hold a secret do not leave the machine.
import { findTokens, IF_NO_SECRET, isExcused } from "../../base/secrets/tokens.js";
import type { Git } from "../../clients/git/git.js";
import { readBlobs } from "../../clients/git/history-files.js";
import { holdsText, publishedPartOf } from "../../clients/git/unpushed.js";
import type { Run } from "../journal/run.js";

const BATCH_BYTES = 16 * 1024 * 1024;
const OVERLAP = 64 * 1024;
/** How far git looks for a NUL to tell a binary file. */
const SNIFFED = 8000;

export interface GitObject {
  id: string;
  size: number;
  path: string;
}

/** Says which of these objects holds which secret, without quoting it. What origin has in its files already is none. */
export async function secretIn(run: Run, git: Git, objects: GitObject[]): Promise<string | undefined> {
  const { secrets } = run;
  const cleared = new Set<string>();
  let published: string[] | undefined;
  secrets.refresh();
  for (const batch of batchesOf(objects)) {
    const contents = await readBlobs(
      git,
      batch.map(({ id }) => id),
    );
    for (const { index, text, isBinary } of textsOf(contents)) {
      const tokens = isBinary ? [] : findTokens(text);
      const spans = [...secrets.findValues(text), ...tokens.filter(({ start }) => !isExcused(text, start))];
      for (const { start, end, what, value } of spans) {
        const secret = text.slice(start, end);
        if (cleared.has(secret)) continue;
        published ??= await publishedPartOf(git, run.state.start.base.commit);
        if (!(await holdsText(git, published, secret))) {
          const holder = secrets.redact(batch[index]?.path ?? "") || "a commit";
          return `${holder} holds ${what}${value ? "" : ` (${IF_NO_SECRET})`}`;
        }
        cleared.add(secret);
      }
    }
  }
  return undefined;
}

/** A large file comes in pieces that overlap, since a string's length is limited. */
function* textsOf(contents: Buffer[]): Iterable<{ index: number; text: string; isBinary: boolean }> {
  for (const [index, bytes] of contents.entries()) {
    const isBinary = bytes.subarray(0, SNIFFED).includes(0);
    for (let start = 0; start < bytes.length; start += BATCH_BYTES)
      yield { index, text: bytes.toString("utf8", start, start + BATCH_BYTES + OVERLAP), isBinary };
  }
}

function* batchesOf(objects: GitObject[]): Iterable<GitObject[]> {
  let batch: GitObject[] = [];
  let bytes = 0;
  for (const object of objects) {
    batch.push(object);
    bytes += object.size;
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
