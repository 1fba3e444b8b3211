// How what others wrote on GitHub is laid out for a model.
import { clip } from "../../base/text/markdown.js";
import { printable } from "../../base/text/plain.js";
import type { GitHub } from "../../clients/github/client.js";

/** The most of one value, in characters: about 25,000 tokens. */
export const VALUE_LIMIT = 100_000;
const COMMENT_LIMIT = 8000;
/** A fence opens a line. So must a comment that is never closed: elsewhere GitHub shows it as text. */
const FENCED = /(?<=(?:^|\n) {0,3})(?<fence>`{3,}(?![^\n]*`)|~{3,})[\s\S]*?(?:\n {0,3}\k<fence>[`~]* *(?=\n)|$)/;
const SPAN = /(?<![`\\])(?<ticks>`+)(?!`)[^\n]*?(?<!`)\k<ticks>(?!`)/;
const HIDDEN = /<!--[\s\S]*?-->|(?<=(?:^|\n) {0,3})<!--[\s\S]*/;
const CODE_OR_HIDDEN = new RegExp(`(${FENCED.source}|${SPAN.source})|${HIDDEN.source}`, "g");

export interface Reader {
  github: GitHub;
  /** Masks secrets. It comes before any cut. */
  redact(text: string): string;
}

/**
 * Quoted, so that it cannot pass for another's comment. What GitHub's page hides is left out: the person who asks for a
 * run has not seen it.
 */
export function quotedText({ redact }: Reader, body: string | null | undefined, limit = COMMENT_LIMIT): string {
  const visible = printable(body ?? "")
    .replace(CODE_OR_HIDDEN, "$1")
    .replace(/[\u200b\u{e0000}-\u{e007f}]/gu, "");
  return clip(redact(visible.trim()), limit).replace(/^/gm, "> ");
}

export function authorText(user: { login: string } | null, association = "NONE"): string {
  const role = ["OWNER", "MEMBER", "COLLABORATOR"].includes(association) ? ` (${association.toLowerCase()})` : "";
  return `${user?.login ?? "a deleted account"}${role}`;
}

/** As many of the first blocks as fit. */
export function fitting(blocks: string[], limit: number): string[] {
  let room = limit;
  const end = blocks.findIndex((block) => {
    room -= block.length + 2;
    return room < 0;
  });
  return end < 0 ? blocks : blocks.slice(0, end);
}
