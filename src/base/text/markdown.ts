// Users' and agents' text in GitHub Markdown. Whatever it holds, it cannot mention anyone, open an HTML tag, load an
// image, forge one of Baton's markers, read as a slash command or leave a fence open.
import { number } from "./amounts.js";
import { oneLine, printable } from "./plain.js";

/** In characters. GitHub refuses 65,536, and the rest is room for a marker. */
const COMMENT_LIMIT = 65_000;
/** In bytes. GitHub drops a larger summary whole. */
const SUMMARY_LIMIT = 1024 * 1024;
const TITLE_LIMIT = 256;
const CUT_NOTE = "_Cut to fit GitHub's size limit._";

/** A zero-width space. It breaks up syntax without showing, in code and out of it. */
const BREAK = "\u200b";
const FENCE_LINE = /^([ \t]*)(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;

/** For what programs look for in a comment's source, where a fence hides nothing. */
function withoutSignals(text: string): string {
  return text
    .replace(/<(?=!--\s*baton)/gi, `<${BREAK}`)
    .replace(/^([^\S\n\u2028\u2029]*)(?=\/[^\s/*][^\s/]*(?!\S))/gm, `$1${BREAK}`);
}

/** For what GitHub acts on outside code. A backslash would not do: mentions are found after escapes are undone. */
function withoutMarkup(text: string): string {
  return text.replace(/<(?=[a-z/!?])|(?<![a-z\d])@(?=\S)|&(?=#|\w+;)|!(?=\[)|\](?=:)/gi, `$&${BREAK}`);
}

function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

/** Keeps the start and the end of a long text. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = text.slice(0, Math.ceil(limit / 2)).replace(/\p{Cs}$/u, "");
  const tail = text.slice(text.length - Math.floor(limit / 2)).replace(/^\p{Cs}/u, "");
  return `${head}\n… ${number(text.length - head.length - tail.length)} characters left out …\n${tail}`;
}

/** Plain text on one line, with no formatting: for a sentence, a heading or a cell. */
export function inline(text: string): string {
  const escaped = withoutMarkup(oneLine(text)).replace(/[\\`*_[\]<>~$#]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&");
  return withoutSignals(escaped);
}

/** A code span. Leave a space or a sign between two of them. */
export function code(text: string): string {
  const content = oneLine(text).replace(/<(?=!--)/g, `<${BREAK}`) || " ";
  const ticks = backticksAround(content, 1);
  const pad = ticks.length > 1 ? " " : "";
  return `${ticks}${pad}${content}${pad}${ticks}`;
}

/** A code block. It must start a line, with no indentation. */
export function fence(text: string, language = ""): string {
  const content = withoutSignals(printable(text)).trimEnd();
  const ticks = backticksAround(content, 3);
  return `${ticks}${/^[\w+#-]*/.exec(language)?.[0]}\n${content}\n${ticks}`;
}

function closes(line: string, opener: string): boolean {
  const [, , run = "", rest = ""] = FENCE_LINE.exec(line) ?? [];
  return run.startsWith(opener) && rest.trim() === "";
}

/** Others' Markdown, with its lists, tables and links kept. Its code blocks are fenced anew, so we know where they end. */
export function prose(markdown: string): string {
  const lines = printable(markdown).split("\n");
  const blocks: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const [, margin = "", opener, language = ""] = FENCE_LINE.exec(line) ?? [];
    if (!opener) {
      blocks.push(withoutMarkup(line));
      continue;
    }
    const start = ++at;
    while (at < lines.length && !closes(lines[at] ?? "", opener)) at++;
    const content = lines
      .slice(start, at)
      .map((inner) => (inner.startsWith(margin) ? inner.slice(margin.length) : inner));
    blocks.push(fence(content.join("\n"), language.trim()));
  }
  return withoutSignals(blocks.join("\n")).trimEnd();
}

/** As `prose`, but a mention of one of these people or teams reaches them. */
export function proseFor(markdown: string, mentions: string[]): string {
  const allowed = new Set(mentions.map((name) => name.trim().replace(/^@/, "").toLowerCase()));
  return prose(markdown).replace(new RegExp(`@${BREAK}([\\w-]+(?:/[\\w.-]*\\w)?)`, "g"), (whole, name: string) =>
    allowed.has(name.toLowerCase()) ? `@${name}` : whole,
  );
}

/** The title of an issue or a pull request. It is plain text, but a mention in it still reaches the person. */
export function title(text: string): string {
  const characters = [...oneLine(text).replace(/(?<!\w)@(?=\w)/g, `@${BREAK}`)];
  return characters.length > TITLE_LIMIT ? `${characters.slice(0, TITLE_LIMIT - 1).join("")}…` : characters.join("");
}

/** Cells are Markdown on one line, such as `inline` and `code` give. */
export function markdownTable(header: string[], rows: string[][]): string {
  // A backslash just before the bar would undo its escape.
  const cell = (markdown: string) => markdown.replace(/\\(?=\|)/g, `\\${BREAK}`).replaceAll("|", "\\|");
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.map(cell).join(" | ")} |`).join("\n");
}

/** A section that starts closed. `title` is plain text, and `body` is Markdown. */
export function details(title: string, body: string): string {
  const text = withoutMarkup(oneLine(title)).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<details><summary>${text}</summary>\n\n${body}\n\n</details>`;
}

/** Joins blocks, leaving out the empty ones. */
export function sections(...blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join("\n\n");
}

/** Keeps the start of a document, and closes what the cut leaves open. */
function cut(markdown: string, limit: number, size: (text: string) => number): string {
  if (size(markdown) <= limit) return markdown;
  const kept: string[] = [];
  let room = limit - size(`\n\n${CUT_NOTE}`);
  let openFence = "";
  let openSections = 0;
  const ending = (ticks: string, open: number) => (ticks && `\n${ticks}`) + "\n\n</details>".repeat(open);
  for (const line of markdown.slice(0, limit).split("\n")) {
    const ticks = openFence ? (closes(line, openFence) ? "" : openFence) : (FENCE_LINE.exec(line)?.[2] ?? "");
    const change = openFence ? 0 : Number(line.startsWith("<details")) - Number(line.startsWith("</details"));
    const open = Math.max(0, openSections + change);
    if (size(`${line}\n${ending(ticks, open)}`) > room) {
      // Half a line may hold half a code span, so it is kept as plain text.
      const start = line.slice(0, Math.max(0, (room - size(ending(openFence, openSections))) / 8));
      const whole = start.replace(/\p{Cs}$/u, "");
      if (whole.length > 200) kept.push(`${openFence ? whole : inline(whole)}…`);
      break;
    }
    kept.push(line);
    room -= size(line) + 1;
    [openFence, openSections] = [ticks, open];
  }
  return `${kept.join("\n")}${ending(openFence, openSections)}\n\n${CUT_NOTE}`;
}

/** Fits the body of a comment, an issue or a PR, with `reserved` characters to spare. The end is what goes. */
export function fitComment(markdown: string, reserved = 0): string {
  return cut(markdown, COMMENT_LIMIT - reserved, (text) => text.length);
}

/** Fits all that one step writes to a job's summary. */
export function fitSummary(markdown: string): string {
  return cut(markdown, SUMMARY_LIMIT - 1, Buffer.byteLength);
}
