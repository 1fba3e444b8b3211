import { widthOf } from "./width.js";

const CHINESE = "\\u2e80-\\u9fff";
/** What stays in one piece: a command to copy, a Chinese character with the punctuation after it, or a word. */
const PIECE = new RegExp(` *(?:(?<=^|: )baton .*|[${CHINESE}][，。、；：？！）]*|(?:\`[^\`]*\`|[^ ${CHINESE}])+)`, "g");
/** A longer line is data, not a sentence. */
const LONGEST = 4000;

/** Breaks lines between words. Indented lines are quoted matter and stay whole, as does everything in a pipe. */
export function wrap(text: string, columns: number | undefined = process.stdout.columns): string {
  if (!columns) return text;
  return text.replace(/^\S.*/gm, (line) => (line.length > LONGEST ? line : broken(line, columns)));
}

function broken(line: string, columns: number): string {
  let result = "";
  let used = 0;
  for (const piece of line.match(PIECE) ?? []) {
    const fits = used === 0 || used + widthOf(piece) <= columns;
    result += fits ? piece : `\n${piece.trimStart()}`;
    used = fits ? used + widthOf(piece) : widthOf(piece.trimStart());
  }
  return result;
}

/** The terminal's width less an indent, or 0 in a pipe. */
export function columnsAfter(indent: number): number {
  return process.stdout.columns ? Math.max(1, process.stdout.columns - indent) : 0;
}
