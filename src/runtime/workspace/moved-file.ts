// Copies a file between two workspaces. Installers write the workspace's own path into links, scripts and lists of
// folders, and such a copy would load the other workspace's code, so the path is changed on the way.
import {
  closeSync,
  constants,
  copyFileSync,
  fstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { isInside } from "../../base/paths.js";
import { unlessGone } from "../../base/unless-gone.js";
import { onDisk } from "../../clients/git/paths.js";

const LARGEST_TEXT = 4 * 1024 * 1024;

export interface Place {
  /** With no link on the way. */
  real: string;
  /** As steps are told it. */
  given: string;
}

export function placeAt(folder: string): Place {
  return { given: folder, real: realpathSync(folder) };
}

/** One character for each byte, so that any encoding comes through unchanged. */
const asBytes = (text: string | Buffer) => Buffer.from(text).toString("latin1");

function repointed(bytes: Buffer, from: Place, to: Place): Buffer {
  const names = [...new Set([from.given, from.real])].filter((name) => bytes.includes(name));
  if (names.length === 0 || bytes.includes(0)) return bytes;
  const escaped = names.map((name) => asBytes(name).replace(/[^\w/]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\w.])(?:${escaped.join("|")})(?![\\w-])`, "g");
  return Buffer.from(
    asBytes(bytes).replace(pattern, () => asBytes(to.real)),
    "latin1",
  );
}

/** Nothing may be at the target. The copy is dated no later than `latest`. */
export function moveFile(from: Place, to: Place, path: string, stat: Stats, latest = Infinity): void {
  const [source, target] = [onDisk(from.real, path), onDisk(to.real, path)];
  if (stat.isSymbolicLink()) {
    const link = unlessGone(() => readlinkSync(source, "buffer"));
    if (!link) return;
    const end = resolve(from.real, dirname(path), link.toString());
    const leadsOut = !isAbsolute(link.toString()) && !isInside(end, from.real);
    symlinkSync(leadsOut ? end : repointed(link, from, to), target);
    return;
  }
  const fd = unlessGone(() => openSync(source, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW));
  if (fd === undefined) return;
  try {
    const opened = process.platform === "linux" ? `/proc/self/fd/${fd}` : undefined;
    const now = fstatSync(fd);
    // A confined step may be at work, and may have put a link or a pipe on the way since the folder was listed.
    if (!now.isFile() || (opened && !readlinkSync(opened, "buffer").equals(Buffer.from(source)))) return;
    if (now.size > LARGEST_TEXT)
      copyFileSync(opened ?? source, target, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    else writeFileSync(target, repointed(readFileSync(fd), from, to), { flag: "wx", mode: now.mode & 0o777 });
    utimesSync(target, now.atime, Math.min(now.mtimeMs, latest) / 1000);
  } finally {
    closeSync(fd);
  }
}
