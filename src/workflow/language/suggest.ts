import { distance } from "fastest-levenshtein";

const LONGEST = 100;

function plain(word: string): string {
  return word.toLowerCase().replace(/[-_\s]/g, "");
}

function sortedLetters(word: string): string {
  return [...word].sort().join("");
}

/** The candidate that `word` is most likely a slip for, if any is close. */
export function suggest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST) return undefined;
  const typed = plain(word);
  const allowed = Math.min(3, Math.floor(typed.length / 3));
  let best: string | undefined;
  let least = allowed + 1;
  for (const candidate of candidates) {
    const known = plain(candidate);
    if (candidate === word || Math.abs(known.length - typed.length) > allowed) continue;
    let edits = distance(typed, known);
    // Two swapped letters are one slip.
    if (edits === 2 && sortedLetters(typed) === sortedLetters(known)) edits = 1;
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

/** A fix for an unknown word: the near miss if there is one, else the choices. */
export function didYouMean(word: string, candidates: Iterable<string>, otherwise?: string): string {
  const known = [...candidates];
  const near = suggest(word, known);
  if (near !== undefined) return `Did you mean "${near}"?`;
  return otherwise ?? `Use one of: ${known.slice(0, 20).join(", ")}${known.length > 20 ? ", ..." : "."}`;
}
