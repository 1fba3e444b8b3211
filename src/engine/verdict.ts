// When an answer, or a command's output, says a token. A mention is not a verdict.
import { stripVTControlCharacters } from "node:util";

const LABEL = /^(?:verdict|status|result|结论|状态|结果)\s*[:：]\s*/i;
/** Characters of label and markup around a token. */
const LONGEST_MARKUP = 200;

export function saysToken(answer: string, token: string): boolean {
  const lines = endLines(answer);
  return lines.some((line) => standsAlone(line, token)) && !lines.some((line) => denies(line, token));
}

function endLines(answer: string): string[] {
  const text = answer.trim();
  const firstBreak = text.indexOf("\n");
  return [firstBreak < 0 ? text : text.slice(0, firstBreak), text.slice(text.lastIndexOf("\n") + 1)];
}

const withoutMarkup = (text: string) => text.replace(/\*\*|__|`/g, "").trim();

/** A model that opens with the token may find a fault as it writes, and end with the opposite. */
function denies(line: string, token: string): boolean {
  const at = line
    .slice(0, token.length + LONGEST_MARKUP)
    .toLowerCase()
    .indexOf(token.toLowerCase());
  return at > 0 && /^not[_-]?$/i.test(withoutMarkup(line.slice(0, at)).replace(LABEL, ""));
}

/** Cuts the token out before looking at the rest, so a token may hold underscores, stars or a full stop of its own. */
function standsAlone(line: string, token: string): boolean {
  if (line.length > token.length + LONGEST_MARKUP) return false;
  for (let at = line.indexOf(token); at >= 0 && at < line.length; at = line.indexOf(token, at + 1)) {
    const before = withoutMarkup(line.slice(0, at)).replace(LABEL, "");
    if (before === "" && /^[.。]?$/.test(withoutMarkup(line.slice(at + token.length)))) return true;
  }
  return false;
}

/** Chinese and Japanese have no spaces, so their characters do not run on into a token. */
const WORD = "(?:(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}])[\\p{L}\\p{N}_])";
const [STARTS_WORD, ENDS_WORD] = [new RegExp(`^${WORD}`, "u"), new RegExp(`${WORD}$`, "u")];
const NEGATION_BEFORE =
  /(?:(?:\b(?:not|never|cannot)|n['’]t)(?:[ \t]+[a-z]+){0,2}[ \t-]+|\bno(?: longer)?[ \t-]+|\b(?:non|un|dis)-|[不未没非无][被有能予]? ?)["'`*[(]*$/i;
/** "APPROVED: no issues" and "OK: 0 errors" are no denials, so after a colon those two words must end their phrase. */
const NEGATION_AFTER =
  /^["'`*\])]*(?:[?？]|[ \t:：=|]+["']?(?:false|null)(?![./-]?\w)|=["']?(?:no|0)(?![\w.])|[ \t]*[:：=][ \t]*["']?(?:no|0(?!\.\d))["']?[ \t]*(?:[,;.(}\r]|- |$))/i;
const CONTEXT = 60;

/** The last line that has the token as a whole word decides, so a log may say "not READY" before it says "READY". */
function printsToken(output: string, token: string): boolean {
  const text = stripVTControlCharacters(output);
  let isSaid = false;
  let lineEnd = -1;
  for (let at = text.indexOf(token); at >= 0 && at < text.length; at = text.indexOf(token, at + 1)) {
    const before = text.slice(Math.max(0, at - CONTEXT), at);
    const [after = ""] = text.slice(at + token.length, at + token.length + CONTEXT).split("\n");
    const runsOn =
      (STARTS_WORD.test(token) && ENDS_WORD.test(before.slice(-2))) ||
      (ENDS_WORD.test(token) && STARTS_WORD.test(after));
    if (runsOn) continue;
    if (at > lineEnd) {
      isSaid = true;
      lineEnd = text.indexOf("\n", at);
      if (lineEnd < 0) lineEnd = text.length;
    }
    if (NEGATION_BEFORE.test(before) || NEGATION_AFTER.test(after)) isSaid = false;
  }
  return isSaid;
}

/** Why a text does not pass, or nothing if it does. */
export function tokenFault(text: string, token: string, fromCommand: boolean): string | undefined {
  if (fromCommand ? printsToken(text, token) : saysToken(text, token)) return undefined;
  if (!fromCommand && endLines(text).some((line) => standsAlone(line, token)))
    return `${token} was seen but not counted: the answer also says NOT ${token}`;
  const rule = fromCommand ? "be a whole word that is not negated" : "stand alone on the first or last line";
  return text.includes(token)
    ? `${token} was seen but not counted: it must ${rule}`
    : `the output does not have ${token}`;
}
