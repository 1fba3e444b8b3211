// Which variables are secrets, what a step may see of them, and how their values are kept out of what is stored.

import type { Environment } from "../../base/process-spec.js";
import type { Json, Workflow } from "../../workflow/language/model.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { walk } from "../../workflow/language/tree.js";
import { keyVariables } from "../../workflow/team/keys.js";

const MASK = "***";
/** Masking anything shorter would shred ordinary text. */
const SHORTEST = 4;
const SHORTEST_LINE = 12;
const TOKENS = ["GH_TOKEN", "GITHUB_TOKEN"];

export class Secrets {
  /** Each value as it is, and as programs commonly encode it. Longest first. */
  readonly forms: string[];
  /** What a step sees unless it names a secret. */
  readonly visible: Environment;

  constructor(
    workflow: Workflow,
    settings: Settings,
    readonly env: Environment,
    more: string[] = [],
    stepEnv = env,
  ) {
    const named = [...walk(workflow.steps)].flatMap(({ step }) => step.secrets);
    const webhooks = Object.values(settings.webhooks).map(({ urlEnv }) => urlEnv);
    const others = [...webhooks, ...keyVariables(settings)];
    // On a person's own machine `gh` keeps working in a step; a runner takes the token away itself.
    const withheld = new Set([...named, ...others.filter((name) => !TOKENS.includes(name))]);
    const values = [...new Set([...withheld, ...TOKENS])].flatMap((name) => env[name] ?? []);
    this.forms = [...new Set([...values, ...more].flatMap(formsOf))].sort((a, b) => b.length - a.length);
    this.visible = Object.fromEntries(Object.entries(stepEnv).filter(([name]) => !withheld.has(name)));
  }

  redact(text: string): string {
    return this.forms.reduce((clean, form) => clean.replaceAll(form, MASK), text);
  }

  redactJson<T extends Json | object | undefined>(value: T): T {
    if (value === undefined || this.forms.length === 0) return value;
    return JSON.parse(JSON.stringify(value), (_, part: Json) => {
      if (typeof part === "string") return this.redact(part);
      if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
      return Object.fromEntries(Object.entries(part).map(([key, inner]) => [this.redact(key), inner]));
    });
  }
}

function formsOf(secret: string): string[] {
  const value = secret.trim();
  if (value.length < SHORTEST) return [];
  const lines = value
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_LINE);
  // Base64 of a longer text holds the value at one of three alignments, less the characters shared with its neighbours.
  const encoded = [0, 1, 2].map((shift) => {
    const bytes = Buffer.from("\0".repeat(shift) + value);
    return bytes.toString("base64").slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
  const escaped = [
    JSON.stringify(value).slice(1, -1),
    new URLSearchParams({ v: value }).toString().slice(2),
    encodeURIComponent(value),
  ];
  return [value, ...lines, ...escaped, ...encoded.filter((form) => form.length >= 2 * SHORTEST)];
}
