// Which values are secrets, what a step may see of them, and how they are kept out of what is stored or posted.

import type { Environment } from "../../base/process-spec.js";
import {
  ID_LENGTH,
  MASK,
  mapStrings,
  plainMasks,
  replaceMasks,
  replaceSpans,
  type Span,
  storedMask,
} from "../../base/secrets/masks.js";
import { type LineStream, maskingStream } from "../../base/secrets/stream.js";
import { findTokens, findUrlPasswords } from "../../base/secrets/tokens.js";
import { type KnownValue, valueFinder } from "../../base/secrets/values.js";
import type { Workflow } from "../../workflow/language/model.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { walk } from "../../workflow/language/tree.js";
import { keyVariables } from "../../workflow/team/keys.js";
import { mcpSecrets } from "../../workflow/team/mcp.js";
import { envEntriesIn } from "../secrets/env-files.js";
import { guessedEntries, guessedVariables } from "../secrets/guessed.js";
import { Vault } from "../secrets/vault.js";
import type { RunFolder } from "./folder.js";

const TOKENS = ["GH_TOKEN", "GITHUB_TOKEN"];
/** For a mask that comes in from outside, as in a model's answer. Copying a mask must not call up its text. */
const NO_TEXT = storedMask("0".repeat(ID_LENGTH));

/** Where a run's secrets are remembered, and the folders whose `.env` files count. */
export interface SecretSources {
  folder: RunFolder;
  checkouts(): string[];
}

export class Secrets {
  /** What a step sees unless it names a secret. */
  readonly visible: Environment;
  private readonly given: KnownValue[];
  private readonly vault: Vault | undefined;
  private readonly known = new Map<string, KnownValue>();
  private finder: ((text: string) => Span[]) | undefined;

  constructor(
    workflow: Workflow,
    settings: Settings,
    readonly env: Environment,
    more: string[] = [],
    stepEnv = env,
    private readonly sources?: SecretSources,
  ) {
    const named = [...walk(workflow.steps)].flatMap(({ step }) => step.secrets);
    const webhooks = Object.values(settings.webhooks).map(({ urlEnv }) => urlEnv);
    const others = [...webhooks, ...keyVariables(settings), ...mcpSecrets(settings, workflow)];
    // On a person's own machine `gh` keeps working in a step; a runner takes the token away itself.
    const withheld = new Set([...named, ...others.filter((name) => !TOKENS.includes(name))]);
    this.given = [
      ...this.valuesOf([...withheld, ...TOKENS]),
      ...more.map((value) => ({ value, what: "the value of a secret" })),
      ...guessedVariables(env),
    ];
    this.visible = Object.fromEntries(Object.entries(stepEnv).filter(([name]) => !withheld.has(name)));
    this.vault = sources && new Vault(sources.folder, env);
  }

  /** For what is shown or posted. Mask first, and cut afterwards. */
  redact(text: string): string {
    return plainMasks(replaceSpans(text, this.find(text), () => MASK));
  }

  redactJson<T>(value: T): T {
    return mapStrings(value, (text) => this.redact(text));
  }

  /** `redact` for a text that comes a line at a time. */
  stream(onLine: (line: string) => void): LineStream {
    return maskingStream((text) => this.find(text), onLine);
  }

  /** For what is stored and may be read by a later step: this clone can tell the text behind each mask. */
  conceal<T>(value: T): T {
    const { vault } = this;
    return mapStrings(value, (given) => {
      const text = replaceMasks(given, () => NO_TEXT);
      const mask = (secret: string, { what }: Span) => (vault ? storedMask(vault.keep(secret, what)) : NO_TEXT);
      return replaceSpans(text, this.find(text), mask);
    });
  }

  textBehind(id: string): string | undefined {
    return this.vault?.textBehind(id);
  }

  /** Call it before a step gets these variables, so that a shell without them still withholds what it wrote. */
  remember(names: string[]): void {
    for (const value of this.valuesOf(names)) this.vault?.remember(value);
  }

  /** Takes in what a step or a person has since put in a `.env` file. */
  refresh(): (text: string) => Span[] {
    const entries = [...new Set(this.sources?.checkouts())].flatMap(envEntriesIn);
    const all = [...this.given, ...guessedEntries(entries), ...(this.vault?.values() ?? [])];
    const before = this.known.size;
    for (const known of all) if (!this.known.has(known.value)) this.known.set(known.value, known);
    if (!this.finder || this.known.size > before) this.finder = valueFinder([...this.known.values()]);
    return this.finder;
  }

  /** Where a text holds a known value. Each that is met is remembered. */
  findValues(text: string): Span[] {
    const spans = text === "" ? [] : (this.finder ?? this.refresh())(text);
    for (const { what, value } of spans) if (value) this.vault?.remember({ what, value });
    return spans;
  }

  find(text: string): Span[] {
    return [...this.findValues(text), ...findTokens(text), ...findUrlPasswords(text)];
  }

  private valuesOf(names: string[]): KnownValue[] {
    return names.flatMap((name) => {
      const value = this.env[name];
      return value ? { value, what: `the value of $${name}` } : [];
    });
  }
}
