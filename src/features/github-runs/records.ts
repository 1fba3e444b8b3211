// Small JSON records on origin, which the runs of a repository share.
import { UserError } from "../../base/errors.js";
import { changeRecord } from "../../clients/git/remote-record.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import type { JobContext } from "./job.js";

const FORMAT = 1;
/** The oldest entries go first. */
const MOST_ENTRIES = 1000;

/** Replaces a record's entries. `change` may be called again, on its own result too. */
export async function changeEntries<Entry>({ git }: JobContext, ref: string, change: (entries: Entry[]) => Entry[]) {
  await changeRecord(git, ref, async (text) => {
    const record = text === undefined ? { version: FORMAT, entries: [] } : parseJson(text);
    if (!isRecord(record) || record.version !== FORMAT || !Array.isArray(record.entries)) throw unreadable(ref);
    return JSON.stringify({ version: FORMAT, entries: change(record.entries as Entry[]).slice(-MOST_ENTRIES) });
  });
}

export function unreadable(ref: string): UserError {
  return new UserError(`${ref} is damaged, or was written by a newer Baton`, "Upgrade Baton, or delete that ref.");
}
