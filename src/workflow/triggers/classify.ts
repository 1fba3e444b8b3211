// Which of the ten intents a message has. There is no model: cues are counted, and weighed by where they stand.
import { IDIOMS, INTENTS, type Intent } from "./intents.js";
import { tokens } from "./words.js";

const WEIGHTS = { strong: 0.8, fair: 0.46, weak: 0.2 };

/** In "a poster about our release" the release is only the topic. */
const TOPIC =
  /\b(?:about|regarding|explaining|announcing|for|to go with)\b.*|关于.*?(?:的|$)|(?<=给)[^我].*?(?=配|做|画)/s;
const TOPIC_WEIGHT = 0.6;
/** In "find the news, then post it" the first job names the workflow. */
const SEQUEL = /(?:\b(?:then|and|before|so)\b|然后|之后|并且|顺便|再).*/s;
const SEQUEL_WEIGHT = 0.85;
/** In "review the deploy script" the opening verb names the job. */
const VERB_WEIGHT = 1.5;
const REFUSAL =
  /(?:\b(?:don['’]?t|do not|never|no need to) (?!want to lose|forget)|(?<!要)不要|不用|先别|^别)[^,.;!?，。；！？]*/g;

const ORDERS = `add aggregate alert analy[sz]e answer archive audit back break build calculate catch check clean clear
  clone collect come compare compile compose copy create critique crunch cut deploy design dig do(?! you) draft draw drop
  dump e-?mail evaluate explore fetch find fix follow forecast forward gather generate get give go graph help investigate
  keep launch let list look mail make migrate mirror monitor move need notify outline paint pen ping plot polish post
  prepare probe promote protect publish pull push put read redeploy release render replicate reply research respond
  restore revert review rewrite roll run save scan search send set ship show sketch sort spot study summari[sz]e survey
  sync take tell test track triage turn update upgrade verify visuali[sz]e watch work write`;

const REQUEST = new RegExp(
  [
    `(?:^|[,.;:!?] +)(?:${ORDERS.replace(/\s+(?!you)/g, "|")})\\b`,
    "\\b(?:please|pls|(?:can|could|would|will) (?:you|we)|(?:i|we) (?:need|want)|['’]d like|time to)\\b",
    "帮|请|麻烦|给我|替我|把|一下|我想|我要|需要|看看|看下|赶紧|吧$|可以.+了|[排做写画发弄列]个",
    "(?:^|[,，])(?:给|做|写|来|出|画|查|搜|找|发|弄|生成|整理|分析|检查|统计|设计|准备)",
  ].join("|"),
);
const QUESTION = /[?？]|^(?:what|which|is|are|any|how|why|did)\b|吗|哪|什么|啥|多少|怎么|有没有|(.)不\1/;
/** Someone is telling of themselves, or asking after the listener. */
const CHAT = /^(?:i|i['’]\w+|my|we|he|she|they|that|it|you)\b|\b(?:are|do|did|have) you\b|\byour\b|^[我你他她]|是我|你/;

interface Cue {
  intent: Intent;
  weight: number;
}

const CUES = new Map<string, Cue[]>(phrases(IDIOMS).map((phrase) => [phrase, []]));
for (const intent of INTENTS) {
  for (const tier of ["strong", "fair", "weak"] as const) {
    for (const phrase of phrases(intent[tier])) {
      CUES.set(phrase, [...(CUES.get(phrase) ?? []), { intent, weight: WEIGHTS[tier] }]);
    }
  }
}
const LONGEST_CUE = Math.max(...[...CUES.keys()].map((phrase) => phrase.split(" ").length));

function phrases(list: string): string[] {
  return list.split(/[,\n]/).map((phrase) => tokens(phrase).join(" "));
}

/** The message in lower case, less what it asks not to be done. */
export function wanted(message: string): string {
  return message.normalize("NFKC").toLowerCase().replace(REFUSAL, "").trim();
}

/** How much a message sounds like asking for work, from 0 to 1. */
export function urgency(text: string): number {
  if (REQUEST.test(text)) return 1;
  if (CHAT.test(text)) return 0.42;
  return QUESTION.test(text) ? 0.85 : 0.75;
}

/** How strongly a text points at each intent, from 0 to 1. Intents with no cue in it are left out. */
export function intentScores(text: string): Map<Intent, number> {
  const main = text.replace(TOPIC, " ");
  const readings: [string, number][] = [
    [text, TOPIC_WEIGHT],
    [main, SEQUEL_WEIGHT],
    [main.replace(SEQUEL, ""), 1],
    [openingVerb(text), VERB_WEIGHT],
  ];
  // A cue counts once, at the weight of the narrowest reading that still holds it.
  const found = new Map<Cue, number>();
  for (const [reading, weight] of readings)
    for (const cue of cuesIn(reading)) found.set(cue, Math.min(0.9, cue.weight * weight));
  const scores = new Map<Intent, number>();
  for (const [{ intent }, weight] of found) scores.set(intent, either(scores.get(intent) ?? 0, weight));
  return scores;
}

/** The word that a message opens with. Chinese words are not spaced, so two characters count only beside a request. */
export function openingVerb(text: string): string {
  const english = /^(?:please |(?:can|could|would) you |help me )*([a-z]+)/;
  const chinese = /^(?:请|帮我|帮忙|麻烦)+(\p{Script=Han}{2})|^(\p{Script=Han}{2})(?=一下|一个|这)/u;
  return (english.exec(text) ?? chinese.exec(text))?.slice(1).find(Boolean) ?? "";
}

/** Two independent signs together. */
export function either(one: number, other: number): number {
  return 1 - (1 - one) * (1 - other);
}

/** Each cue that is not part of a longer one: 数据库 is a database, and says nothing of 数据, data. */
function* cuesIn(text: string): Generator<Cue> {
  const units = tokens(text);
  let covered = 0;
  for (let start = 0; start < units.length; start++) {
    for (let end = Math.min(units.length, start + LONGEST_CUE); end > Math.max(start, covered); end--) {
      const cues = CUES.get(units.slice(start, end).join(" "));
      if (!cues) continue;
      yield* cues;
      covered = end;
    }
  }
}
