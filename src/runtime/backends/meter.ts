import { type Call, spend, type Tokens } from "./call.js";

export const NO_TOKENS: Tokens = { input: 0, output: 0 };

/** What is left out is unknown. */
export interface Totals {
  calls: number;
  tokens?: Tokens;
  cost?: number;
}

/** Reports a CLI's running totals to the engine, as increases. */
export class Meter {
  private sent = { calls: 0, tokens: NO_TOKENS, cost: 0 };

  constructor(private readonly call: Call) {}

  report({ calls, tokens, cost }: Totals): void {
    const { sent } = this;
    const more = (now: number, before: number) => Math.max(0, now - before);
    const added = {
      calls: more(calls, sent.calls),
      tokens: tokens && {
        input: more(tokens.input, sent.tokens.input),
        output: more(tokens.output, sent.tokens.output),
      },
      cost: cost === undefined ? undefined : more(cost, sent.cost),
    };
    this.sent = {
      calls: sent.calls + added.calls,
      tokens: addTokens(sent.tokens, added.tokens ?? NO_TOKENS),
      cost: sent.cost + (added.cost ?? 0),
    };
    spend(this.call, added.calls, added.tokens, added.cost);
  }
}

export function addTokens(a: Tokens, b: Tokens): Tokens {
  return { input: a.input + b.input, output: a.output + b.output };
}
