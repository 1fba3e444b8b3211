import { type Entry, ownersIn } from "./index-file.js";

/** One word of a query, or two neighbouring Chinese characters: Chinese has no spaces to split on. */
interface Term {
  anywhere: RegExp;
  whole: RegExp;
}

const FILLER = new Set("a an and for from in into me my of on or the to with 帮我 一个 我的 工作 作流".split(" "));
const HAN = /[\u3400-\u9fff]/;

/** Where a term counts most: the name, the tags and slash commands, the description, the owner. */
const WEIGHTS = [4, 3, 2, 1];

function fieldsOf(entry: Entry): string[] {
  const { name, tags, commands, description } = entry;
  return [name, tags.concat(commands).join(" "), description, ownersIn(entry).join(" ")];
}

/** The entries that match, best first: the exact name, then most terms, then rarer terms in weightier fields. */
export function search(entries: Entry[], query: string): Entry[] {
  const wanted = query.normalize("NFKC").toLowerCase().trim();
  const exactName = wanted.replace(/\s+/g, "-");
  const terms = termsOf(wanted);
  // One quick look rules out most entries.
  const anyTerm = new RegExp(terms.map(({ anywhere }) => anywhere.source).join("|"), "i");
  const found = entries.flatMap((entry) => {
    const fields = fieldsOf(entry);
    const matches = terms.length > 0 && fields.some((text) => anyTerm.test(text));
    return matches ? { entry, fields, exact: Number(entry.name === exactName), terms: 0, score: 0 } : [];
  });
  for (const term of terms) {
    const weights = found.map(({ fields }) => weigh(fields, term));
    const rarity = Math.log(1 + entries.length / weights.filter(Boolean).length);
    found.forEach((match, index) => {
      const weight = weights[index];
      if (!weight) return;
      match.terms++;
      match.score += weight * rarity;
    });
  }
  return found
    .sort((a, b) => b.exact - a.exact || b.terms - a.terms || b.score - a.score || byStanding(a.entry, b.entry))
    .map(({ entry }) => entry);
}

/** Best rated first, then most installed, then by name. */
export function byStanding(a: Entry, b: Entry): number {
  return standing(b) - standing(a) || b.installs - a.installs || (a.name < b.name ? -1 : 1);
}

/** The mean with five ratings of 3 mixed in, so that one ❤️ doesn't beat two hundred good ratings. */
function standing({ rating, ratings }: Entry): number {
  return ((rating ?? 0) * ratings + 15) / (ratings + 5);
}

/** Part of a word counts half. */
function weigh(fields: string[], { anywhere, whole }: Term): number {
  return fields.reduce(
    (total, text, index) =>
      anywhere.test(text) ? total + (WEIGHTS[index] ?? 0) * (whole.test(text) ? 1 : 0.5) : total,
    0,
  );
}

function termsOf(query: string): Term[] {
  const runs = query.match(/[\u3400-\u9fff]+|(?:(?![\u3400-\u9fff])[\p{L}\p{N}])+/gu) ?? [];
  const words = [...new Set(runs.flatMap((run) => (HAN.test(run) ? pairsOf(run) : run)))];
  const telling = words.filter((word) => !FILLER.has(word));
  return (telling.length > 0 ? telling : words).map(termFor);
}

function pairsOf(run: string): string[] {
  return Array.from({ length: Math.max(1, run.length - 1) }, (_, index) => run.slice(index, index + 2));
}

/** An English word matches at the start of a word, by its stem: "reviews" finds "reviewing", "ai" not "mail". */
function termFor(word: string): Term {
  if (!/^[a-z0-9]+$/.test(word)) return { anywhere: new RegExp(word, "i"), whole: new RegExp(word, "i") };
  const stem = word.replace(/(?<=.{4})(ing|ments?|ers?|ed|ies|es|s|e|y)$|(?<=.{3})(?<!new|s)e?s$/, "");
  return { anywhere: new RegExp(`\\b${stem}`, "i"), whole: new RegExp(`\\b(${word}|${stem}e?s?)\\b`, "i") };
}
