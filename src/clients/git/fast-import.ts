// Writes a commit of Baton's own records, with its files and trees, in one git process.
import { BOOKKEEPER, DURABLY, type Git } from "./git.js";
import { quoted } from "./paths.js";

/** fast-import commits only to a ref. This one is reset before it is ever written. */
const SCRATCH_REF = "refs/baton/unwritten";

/** A file's content, or the id of a blob that git has already. */
export type ImportedFile = { path: string; executable?: boolean } & ({ content: string | Buffer } | { blob: string });

interface ImportedCommit {
  parents: string[];
  message: string;
  files: ImportedFile[];
  /** The first parent's files are dropped. Otherwise `files` are added to them. */
  replacesAll?: boolean;
}

/** Gives the commit's id. It moves no ref, so a process that is killed here has changed nothing. */
export function importCommit(git: Git, { parents, message, files, replacesAll }: ImportedCommit): Promise<string> {
  const input = [
    `commit ${SCRATCH_REF}\nmark :1\n`,
    `committer ${BOOKKEEPER.name} <${BOOKKEEPER.email}> ${Math.floor(Date.now() / 1000)} +0000\n`,
    ...data(message),
    ...parents.map((parent, index) => `${index === 0 ? "from" : "merge"} ${parent}\n`),
    ...(replacesAll ? ["deleteall\n"] : []),
    ...files.flatMap(modify),
    `\nget-mark :1\nreset ${SCRATCH_REF}\n\n`,
  ];
  return git.text([...DURABLY, "fast-import", "--quiet"], { input });
}

function modify(file: ImportedFile): (string | Buffer)[] {
  const line = (source: string) => `M ${file.executable ? "100755" : "100644"} ${source} ${quoted(file.path)}\n`;
  return "blob" in file ? [line(file.blob)] : [line("inline"), ...data(file.content)];
}

function data(content: string | Buffer): (string | Buffer)[] {
  return [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
}
