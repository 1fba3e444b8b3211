import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { codeOf, messageOf, UserError } from "../../base/errors.js";
import { MAX_FILE_BYTES } from "../language/limits.js";
import { cleanText } from "../language/source.js";

/** A user's text file, without a byte-order mark and with Unix line ends. Errors call it `name`. */
export function readText(path: string, name = path): string {
  let bytes: Buffer;
  try {
    bytes = readUpTo(path, MAX_FILE_BYTES + 1);
  } catch (error) {
    throw cannotRead(name, error);
  }
  if (bytes.length > MAX_FILE_BYTES)
    throw new UserError(`${name} is larger than 2 MiB`, "Split it into smaller files.");
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new UserError(`${name} is not UTF-8 text`, "Save it again with the encoding UTF-8.");
  }
  return cleanText(bytes.toString());
}

/** Like readText, but gives nothing where there is no such file. */
export function readTextIfPresent(path: string, name = path): string | undefined {
  try {
    return readText(path, name);
  } catch (error) {
    const code = error instanceof UserError ? codeOf(error.cause) : undefined;
    if (code === "ENOENT" || code === "ENOTDIR" || code === "EISDIR") return undefined;
    throw error;
  }
}

/** The files under a folder, each as `folder/...`. Links are followed, and a folder is entered once. */
export function filesUnder(root: string, folder: string, seen = new Set<string>()): string[] {
  try {
    const real = realpathSync(resolve(root, folder));
    if (seen.has(real)) return [];
    if (statSync(real).isFile()) return [folder];
    seen.add(real);
    return readdirSync(real)
      .sort()
      .flatMap((name) => filesUnder(root, `${folder}/${name}`, seen));
  } catch {
    // Missing, a link to nothing, or not ours to read.
    return [];
  }
}

/** Reads no more than it must, since a pipe or a device has no size to ask for. */
function readUpTo(path: string, limit: number): Buffer {
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(limit);
    let length = 0;
    for (let got = 1; got > 0 && length < limit; length += got)
      got = readSync(file, buffer, length, limit - length, null);
    return buffer.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

function cannotRead(name: string, cause: unknown): UserError {
  switch (codeOf(cause)) {
    case "ENOENT":
    case "ENOTDIR":
      return new UserError(`there is no file ${name}`, "Check the path.", { cause });
    case "EISDIR":
      return new UserError(`${name} is a folder`, "Name a file in it.", { cause });
    case "EACCES":
      return new UserError(`no permission to read ${name}`, "Check its owner and mode.", { cause });
    default:
      return new UserError(`cannot read ${name}: ${messageOf(cause)}`, undefined, { cause });
  }
}
