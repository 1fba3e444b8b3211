// When a model's answer says a token. A mention is not a verdict.

const LABEL = /^(?:verdict|status|result|结论|状态|结果)\s*[:：]\s*/i;
const LONGEST_DRESSING = 200;

export function saysToken(answer: string, token: string): boolean {
  const text = answer.trim();
  const firstBreak = text.indexOf("\n");
  const first = firstBreak < 0 ? text : text.slice(0, firstBreak);
  return [first, text.slice(text.lastIndexOf("\n") + 1)].some((line) => standsAlone(line, token));
}

/** Cuts the token out before looking at the rest, so a token may hold underscores, stars or a full stop of its own. */
function standsAlone(line: string, token: string): boolean {
  if (line.length > token.length + LONGEST_DRESSING) return false;
  const undressed = (text: string) => text.replace(/\*\*|__|`/g, "").trim();
  for (let at = line.indexOf(token); at >= 0 && at < line.length; at = line.indexOf(token, at + 1)) {
    const before = undressed(line.slice(0, at)).replace(LABEL, "");
    if (before === "" && /^[.。]?$/.test(undressed(line.slice(at + token.length)))) return true;
  }
  return false;
}

/** Why a text does not pass, or nothing if it does. A command's output only has to contain the token. */
export function tokenFault(text: string, token: string, fromCommand: boolean): string | undefined {
  if (fromCommand ? text.includes(token) : saysToken(text, token)) return undefined;
  return text.includes(token)
    ? `${token} was seen but not counted: it must stand alone on the first or last line`
    : `the output does not have ${token}`;
}
