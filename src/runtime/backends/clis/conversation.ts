// Carries a CLI's own record of a conversation from one call to the next. Between calls it is in no CLI's history.
import { randomUUID } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { isInside } from "../../../base/paths.js";
import type { Call, ConversationState } from "../call.js";

/** Where a CLI has left a conversation. */
export interface ConversationFiles {
  id: string;
  /** The first is the record itself. */
  paths: (string | undefined)[];
  /** It can go on only in the same workspace. */
  isTiedToWorkspace?: boolean;
}

export function writeRecord(path: string, content: string | Buffer): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: 0o600 });
  return path;
}

/** Puts a record of JSON lines where its CLI looks for it. Where another step is using that place, it takes a new id. */
export function restoreLines(
  { id: earlier, files }: ConversationState,
  placeOf: (id: string, name: string) => string,
  mend = (text: string) => text,
) {
  const [name = "", content = ""] = Object.entries(files)[0] ?? [];
  const id = existsSync(placeOf(earlier, name)) ? randomUUID() : earlier;
  const text = mend(Buffer.from(content, "base64").toString()).replaceAll(earlier, id);
  return { id, text, path: writeRecord(placeOf(id, name.replace(earlier, id)), text) };
}

/** The first file that `matches`, in the folder `within` of any folder in `parent`. */
export function findRecord(parent: string, within: string, matches: (name: string) => boolean): string | undefined {
  const pathsIn = (folder: string) => {
    try {
      return readdirSync(folder).map((name) => join(folder, name));
    } catch {
      return [];
    }
  };
  return pathsIn(parent)
    .flatMap((folder) => pathsIn(join(folder, within)))
    .find((path) => matches(basename(path)));
}

/** `folder` is the call's own. A sandboxed step could have put a link to a file of the person's in a record's place. */
export function takeConversation(call: Call, found: ConversationFiles | undefined, folder: string): void {
  const isRecord = (path: string | undefined): path is string =>
    path !== undefined &&
    lstatSync(path, { throwIfNoEntry: false })?.isFile() === true &&
    (!call.context.sandboxed || isInside(realpathSync(path), realpathSync(folder)));
  if (!found || !isRecord(found.paths[0])) return;
  const paths = found.paths.filter(isRecord);
  const files = Object.fromEntries(paths.map((path) => [basename(path), readFileSync(path, "base64")]));
  for (const path of paths) rmSync(path);
  call.keep?.({ id: found.id, files, workspace: found.isTiedToWorkspace ? call.context.cwd : undefined });
}
