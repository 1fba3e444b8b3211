// Turns what one call to a back end uses into charges against the run's budget.
import { keyFor } from "../../workflow/team/choice.js";
import { type Call, combineTokens, NO_TOKENS, type Tokens } from "./call.js";
import { costAt, listCost } from "./prices.js";

/** A CLI's own account. What is left out is unknown. */
export interface Totals {
  calls: number;
  tokens?: Tokens;
  cost?: number;
  model?: string;
}

/** Sums of the same prices, added in another order, differ by less. */
const ROUNDING = 1e-9;

export class Meter {
  private readonly unsettled: Totals[] = [];
  private charged = { calls: 0, tokens: NO_TOKENS, cost: 0 };
  /** The calls whose tokens a CLI has reported. */
  private countedCalls = 0;
  private hasWarned = false;

  constructor(private readonly call: Call) {}

  get calls(): number {
    return this.charged.calls + this.unsettled.length;
  }

  /** One reply that the proxy saw. It is charged by `settle`. */
  add(model: string | undefined, tokens: Tokens | undefined, cost?: number): void {
    this.unsettled.push({ calls: 1, model, tokens, cost });
  }

  settle(): void {
    for (const reply of this.unsettled.splice(0)) this.charge(reply);
  }

  /** A request that the server refused, or never got, is a call that used no tokens. */
  refused(): void {
    this.charge({ calls: 1, tokens: NO_TOKENS });
  }

  /** The running totals of a CLI that does not go through the proxy. */
  report({ calls, tokens, cost, model }: Totals): void {
    const more = (now: number, before: number) => Math.max(0, now - before);
    const used = {
      calls: more(calls, this.charged.calls),
      tokens: tokens && combineTokens(tokens, this.charged.tokens, more),
      cost: cost === undefined ? undefined : more(cost, this.charged.cost),
      model,
    };
    // Some CLIs tell of their calls as they go, and of their tokens only at the end.
    this.charge(used, Math.max(1, calls - this.countedCalls));
    if (tokens) this.countedCalls = calls;
  }

  /** A CLI may know of more than the list does, such as fees for searches or a new model's price. */
  raiseCostTo(cost = 0): void {
    const more = cost - this.charged.cost;
    if (more > ROUNDING && !this.call.backend.price) this.charge({ calls: 0, tokens: NO_TOKENS, cost: more });
  }

  private charge(used: Totals, requests = 1): void {
    const { calls, tokens } = used;
    const cost = this.costOf(used, requests);
    this.charged = {
      calls: this.charged.calls + calls,
      tokens: combineTokens(this.charged.tokens, tokens ?? NO_TOKENS),
      cost: this.charged.cost + (cost ?? 0),
    };
    const counted = tokens ? tokens.input + tokens.cacheWrite + tokens.output : null;
    const { context, backend } = this.call;
    if (cost === undefined && counted && context.costLeft?.() !== undefined && !this.hasWarned) {
      this.hasWarned = true;
      context.note(`\`max_cost\` cannot count this model as it goes: give the back end "${backend.name}" a \`price\``);
    }
    context.spend({ apiCalls: calls, tokens: counted, cost: cost ?? null });
  }

  /** A `price` in baton.yaml beats every other figure. */
  private costOf({ tokens, cost, model = this.call.model }: Totals, requests: number): number | undefined {
    const { backend, context } = this.call;
    if (backend.price && tokens) return costAt(backend.price, model, tokens);
    // A server of one's own that takes no key does not charge the vendor's prices.
    const isOwnServer = backend.baseUrl !== undefined && !keyFor(backend, context.credentials);
    return cost ?? (tokens && !isOwnServer ? listCost(model, tokens, requests) : undefined);
  }
}
