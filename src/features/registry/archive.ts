// A .tgz of a workflow's versions: a manifest, and one package in a folder for each version.
import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Header, Pack, Parser, ReadEntry } from "tar";
import { codeOf, messageOf, UserError } from "../../base/errors.js";
import { isManifest } from "../../generated/registry-formats.js";
import {
  decodeText,
  type Files,
  type Item,
  isPlainPath,
  readStored,
  refusal,
  type Stored,
  storedAt,
} from "./package.js";
import { formatStored, parseStored } from "./stored.js";

const MANIFEST = "baton-archive.json";
const MAX_ARCHIVE_BYTES = 64 * 1024 * 1024;
const TOO_LARGE = "it is larger than 64 MiB unpacked";

/** What is known of a version. Uncommitted work has no commit, author, date or message. */
interface Facts {
  /** What the workflow was called then. */
  name: string;
  version?: string;
  commit?: string;
  author?: string;
  date?: string;
  message?: string;
}

export interface ArchivedVersion extends Facts {
  files: Files;
}

export interface Archive {
  name: string;
  /** Newest first. */
  versions: ArchivedVersion[];
}

/** The same versions always give the same bytes: no clock, owner or file system has a say. */
export async function packArchive({ name, versions }: Archive): Promise<Buffer> {
  const folderOf = (index: number) => `versions/${versions.length - index}`;
  const manifest = versions.map(({ files, ...facts }, index) => ({ ...facts, ...storedAt(folderOf(index), files) }));
  const contents = manifest.flatMap(({ path, files }, index) =>
    files.map((file) => [`${path}/${file}`, versions[index]?.files.get(file) ?? ""] as const),
  );
  const pack = new Pack({ portable: true, gzip: { level: 9 } });
  const packed = pack.concat();
  for (const [path, text] of [[MANIFEST, formatStored({ name, versions: manifest })], ...contents] as const) {
    const bytes = Buffer.from(text);
    const entry = new ReadEntry(
      new Header({ path, type: "File", size: bytes.length, mode: 0o644, mtime: new Date(0) }),
    );
    pack.add(entry);
    entry.end(bytes);
  }
  pack.end();
  const bytes = await packed;
  // gzip ends with the unpacked size.
  if (bytes.readUInt32LE(bytes.length - 4) > MAX_ARCHIVE_BYTES) {
    throw new UserError(`the versions of ${name} are larger than 64 MiB`, "Add --latest to export only the newest.");
  }
  return bytes;
}

/** Reads an archive in memory, and checks all of it. Nothing is unpacked to disk. */
export async function openArchive(path: string, label = path): Promise<Archive> {
  const items = await itemsOf(label, inflate(path, label));
  const manifestItem = items.get(MANIFEST);
  if (!manifestItem) throw refusal(label, `it has no ${MANIFEST}, so \`baton community export\` did not write it`);
  const { name, versions } = parseStored<{ name: string; versions: (Facts & Stored)[] }>(
    `${MANIFEST} in ${label}`,
    decodeText(label, MANIFEST, manifestItem.read()),
    isManifest,
    "Export the workflow again.",
  );
  items.delete(MANIFEST);
  // Each file belongs to one version, so a small manifest cannot make us read one file a million times.
  const take = (paths: string[]) =>
    paths.flatMap((file) => {
      const item = items.get(file);
      items.delete(file);
      return item ?? [];
    });
  const opened = versions.map(({ sha256, path, files, ...facts }) => ({
    ...facts,
    files: readStored(label, take, { sha256, path, files }),
  }));
  const [stray] = items.keys();
  if (stray !== undefined) throw refusal(label, `it holds ${stray}, which its manifest does not list`);
  return { name, versions: opened };
}

function inflate(path: string, label: string): Buffer {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile())
    throw new UserError(`there is no file ${label}`, "Name a .tgz that `baton community export` wrote.");
  if (stat.size > MAX_ARCHIVE_BYTES) throw refusal(label, TOO_LARGE);
  const packed = readFileSync(path);
  try {
    return gunzipSync(packed, { maxOutputLength: MAX_ARCHIVE_BYTES });
  } catch (error) {
    const tooLarge = codeOf(error) === "ERR_BUFFER_TOO_LARGE";
    throw refusal(label, tooLarge ? TOO_LARGE : `it is corrupt, or not a .tgz (${messageOf(error)})`);
  }
}

function itemsOf(label: string, tar: Buffer): Promise<Map<string, Item>> {
  // The parser would inflate a second layer of compression, past the size limit.
  if (tar[0] === 0x1f) throw refusal(label, "it is compressed twice");
  const items = new Map<string, Item>();
  return new Promise((resolve, reject) => {
    const refuse = (why: string) => reject(refusal(label, why));
    new Parser({ strict: true, zstd: false })
      .on("entry", (entry: ReadEntry) => {
        const chunks: Buffer[] = [];
        entry.on("data", (chunk: Buffer) => chunks.push(chunk));
        // As `tar -c .` writes it, should someone repack an archive.
        const path = entry.path.replace(/^\.\//, "");
        if (entry.type === "Directory" && (path === "" || isPlainPath(path.replace(/\/$/, "")))) return;
        if (!isPlainPath(path)) refuse(`the path "${entry.path}" leaves its folder, or is not a plain name`);
        else if (entry.type !== "File") refuse(`${path} is a link, not a plain file`);
        else if (items.has(path)) refuse(`it holds ${path} twice`);
        items.set(path, { path, regular: true, size: entry.size, read: () => Buffer.concat(chunks) });
      })
      .on("ignoredEntry", (entry: ReadEntry) => refuse(`${entry.path} is not a plain file`))
      .on("error", (error) => refuse(`it is corrupt (${messageOf(error)})`))
      .on("end", () => resolve(items))
      .end(tar);
  });
}
