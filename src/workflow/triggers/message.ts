// Which workflows a message asks for.
import type { Json, Workflow } from "../language/model.js";
import { either, intentScores, openingVerb, urgency, wanted } from "./classify.js";
import { INTENTS, type Intent } from "./intents.js";
import { commandsOf, matchKeyword } from "./keyword.js";
import { terms, tokens } from "./words.js";

export interface Match {
  workflow: string;
  /** One of the ten intents, where one led to the match. */
  intent: string | null;
  /** A keyword names its workflow, which then runs. An intent is a guess, and is only proposed. */
  mode: "keyword" | "intent";
  confidence: number;
  /** What follows a keyword, for the first input. */
  text: string;
}

type Candidate = Pick<Workflow, "name" | "description" | "tags" | "triggers">;

const LEAST_CONFIDENCE = 0.35;
/** Only a keyword is certain. */
const MOST_CONFIDENCE = 0.99;
/** A request comes first; what follows is a pasted log or document. */
const CHARACTERS_READ = 1000;
const WORD_WEIGHTS = { description: 0.24, tag: 0.3, name: 0.4 };

/** Best first; small talk gives none. Among equals, the order of `workflows` holds. */
export function matchMessage(message: string, workflows: Candidate[]): Match[] {
  const named = matchKeyword(message, workflows);
  if (named.length > 0) return named.map((match) => ({ ...match, intent: null, mode: "keyword", confidence: 1 }));

  const text = wanted(message.trim().slice(0, CHARACTERS_READ));
  const intents = intentScores(text);
  const likeness = likenessTo(text, workflows);
  return workflows
    .map((workflow) => {
      const { intent, score } = guess(workflow, intents, likeness(workflow));
      const confidence = Math.min(MOST_CONFIDENCE, either(score * urgency(text), naming(text, workflow)));
      return { workflow: workflow.name, intent: intent?.name ?? null, confidence };
    })
    .filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
    .sort((one, other) => other.confidence - one.confidence)
    .map((match) => ({ ...match, mode: "intent", confidence: Number(match.confidence.toFixed(2)), text: "" }));
}

/** A keyword's text fills the first input. */
export function inputsFromText(workflow: Pick<Workflow, "inputs">, text: string): Record<string, Json> {
  const [first] = workflow.inputs;
  return first && text !== "" ? { [first.name]: text } : {};
}

function guess(workflow: Candidate, asked: Map<Intent, number>, likeness: number): { intent?: Intent; score: number } {
  const own = INTENTS.find((intent) => intent.workflow === workflow.name);
  if (own) return { intent: own, score: asked.get(own) ?? 0 };
  // A workflow that does an intent's job is found by that intent's cues too, in either language.
  // Its job is what its description starts with: "fix a bug, pass review and open a pull request" is no review.
  const job = `${workflow.description.slice(0, 48).split(/[,;，；→]/)[0]} ${workflow.name}`.toLowerCase();
  const [best] = [...intentScores(job)].sort((one, other) => other[1] - one[1]);
  const shared = best && best[1] >= 0.8 ? (asked.get(best[0]) ?? 0) : 0;
  return best && shared >= LEAST_CONFIDENCE
    ? { intent: best[0], score: either(shared * 0.85, likeness) }
    : { score: likeness };
}

/** How plainly the text names the workflow. A name of one word, such as `test`, counts only as the opening verb. */
function naming(text: string, workflow: Candidate): number {
  const words = tokens(workflow.name);
  if (words.length > 1 && text.split(/[^a-z0-9-]+/).includes(workflow.name)) return 1;
  if (words.length > 1 && ` ${tokens(text).join(" ")} `.includes(` ${words.join(" ")} `)) return 0.8 * urgency(text);
  if (INTENTS.some((intent) => intent.workflow === workflow.name)) return 0;
  const verb = openingVerb(text);
  return verb === workflow.name || commandsOf(workflow).includes(`/${verb}`) ? 0.5 : 0;
}

/** Scores the words that a workflow shares with the text. A word that many workflows use says little. */
function likenessTo(text: string, workflows: Candidate[]): (workflow: Candidate) => number {
  const asked = [...terms(text)];
  const vocabularies = new Map(workflows.map((workflow) => [workflow, vocabularyOf(workflow)]));
  const users = new Map(asked.map((term) => [term, [...vocabularies.values()].filter((all) => all.has(term)).length]));
  return (workflow) => {
    const vocabulary = vocabularies.get(workflow);
    const weights = asked.flatMap((term) => {
      const weight = vocabulary?.get(term);
      return weight ? [weight / Math.max(1, (users.get(term) ?? 1) / 2)] : [];
    });
    // One word out of many is chance; most of the message is not.
    const coverage = weights.length / Math.max(1, asked.length);
    return Math.min(1, weights.reduce(either, 0) * (0.6 + 0.8 * coverage));
  };
}

function vocabularyOf({ name, description, tags, triggers }: Candidate): Map<string, number> {
  const weigh = (texts: string[], weight: number) => [...terms(texts.join(" "))].map((term) => [term, weight] as const);
  return new Map([
    ...weigh([description], WORD_WEIGHTS.description),
    ...weigh(tags, WORD_WEIGHTS.tag),
    ...weigh([name, ...commandsOf({ triggers })], WORD_WEIGHTS.name),
  ]);
}
