import type { Entry } from "./index-file.js";

/** One word of a query, or two neighbouring Chinese characters: Chinese has no spaces to split on. */
interface Term {
  anywhere: RegExp;
  whole: RegExp;
}

const FILLER = new Set("a an and for from in into me my of on or the to with 帮我 一个 我的 工作 作流".split(" "));
const HAN = /[\u3400-\u9fff]/;

/** Where a term counts most. */
const FIELDS: [weight: number, text: (entry: Entry) => string][] = [
  [4, (entry) => entry.name],
  [3, (entry) => `${entry.tags.join(" ")} ${entry.commands.join(" ")}`],
  [2, (entry) => entry.description],
  [1, (entry) => entry.owner ?? ""],
];

/** The entries that match, best first: the exact name, then most terms, then rarer terms in weightier fields. */
export function search(entries: Entry[], query: string): Entry[] {
  const wanted = query.normalize("NFKC").toLowerCase().trim();
  const exactName = wanted.replace(/\s+/g, "-");
  const found = new Map<Entry, { exact: number; terms: number; score: number }>();
  for (const term of termsOf(wanted)) {
    const hits = entries.map((entry) => ({ entry, weight: weigh(entry, term) })).filter(({ weight }) => weight > 0);
    const rarity = Math.log(1 + entries.length / hits.length);
    for (const { entry, weight } of hits) {
      const { terms = 0, score = 0 } = found.get(entry) ?? {};
      found.set(entry, { exact: Number(entry.name === exactName), terms: terms + 1, score: score + weight * rarity });
    }
  }
  return [...found]
    .sort(([x, a], [y, b]) => b.exact - a.exact || b.terms - a.terms || b.score - a.score || byStanding(x, y))
    .map(([entry]) => entry);
}

/** Best rated first, then most installed, then by name. */
export function byStanding(a: Entry, b: Entry): number {
  return standing(b) - standing(a) || b.installs - a.installs || (a.name < b.name ? -1 : 1);
}

/** The mean with five ratings of 3 mixed in, so that one ❤️ doesn't beat two hundred good ratings. */
function standing({ rating, ratings }: Entry): number {
  return ((rating ?? 0) * ratings + 15) / (ratings + 5);
}

function weigh(entry: Entry, term: Term): number {
  let total = 0;
  for (const [weight, textOf] of FIELDS) {
    const text = textOf(entry);
    if (term.anywhere.test(text)) total += term.whole.test(text) ? weight : weight / 2;
  }
  return total;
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
