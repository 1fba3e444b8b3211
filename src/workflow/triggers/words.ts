// English and Chinese text as units that can be compared.

const UNIT = /\p{Script=Han}|[^\P{L}\p{Script=Han}]+|\d+/gu;
const HAN = /\p{Script=Han}/u;

/** Words without their inflections, and Chinese characters one by one, as Chinese has no spaces to split on. */
export function tokens(text: string): string[] {
  const plain = text.normalize("NFKC").toLowerCase();
  return (plain.replace(/['’](s|d|m|ll|re|ve)\b/g, "").match(UNIT) ?? []).map(stem);
}

/** Inflections only. A full stemmer makes one word of "production" and "product", and of "news" and "new". */
function stem(word: string): string {
  if (word.length < 4 || word === "news") return word;
  return word
    .replace(/(?<=..)ie[sd]$/, "y")
    .replace(/(?<![sui])s$/, "")
    .replace(/(?<=[aeiouy].{0,8})(ing|(?<!e)ed)$/, "")
    .replace(/(?<=..)([^aeiousl])\1$/, "$1")
    .replace(/(?<=...)e$/, "");
}

const FILLERS = new Set(
  tokens(`a about after again all also an and any are as at auto be before but by can could did do does each every for
    from get give go had has have help here how i if in into is it its just let like make me more my need no not now of
    on once one only or our out over please run should so some than that the their them then there these they this to
    today too up us use want was we were what when where which while who why will with workflow would you your
    的 了 吗 呢 吧 啊 呀 我 你 他 她 们 把 给 帮 请 和 与 或 是 在 这 那 个 一 下 些 就 都 也 很 并 再`),
);

/** What a text is about: its words, and its pairs of neighbouring Chinese characters, less the fillers. */
export function terms(text: string): Set<string> {
  const found = new Set<string>();
  for (const phrase of text.split(/[\s\p{P}]+(?=\p{Script=Han})/u)) {
    const units = tokens(phrase);
    units.forEach((unit, index) => {
      if (FILLERS.has(unit) || /^\d/.test(unit)) return;
      const next = units[index + 1] ?? "";
      if (!HAN.test(unit)) unit.length > 1 && found.add(unit);
      else if (HAN.test(next) && !FILLERS.has(next)) found.add(unit + next);
    });
  }
  return found;
}
