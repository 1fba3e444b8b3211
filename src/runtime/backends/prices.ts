import { calcPrice } from "@pydantic/genai-prices";
import type { Price } from "../../workflow/language/settings-model.js";
import { combineTokens, NO_TOKENS, type Tokens } from "./call.js";

/**
 * USD at the vendor's list price, from the table that comes with Baton. Nothing for a model that it lacks. A long
 * request has a higher price, so the `total` of several is priced as that many of its mean.
 */
export function listCost(model: string | undefined, total: Tokens, requests = 1): number | undefined {
  const tokens = combineTokens(total, {}, (count) => count / requests);
  const usage = {
    input_tokens: tokens.input + tokens.cacheRead + tokens.cacheWrite,
    output_tokens: tokens.output,
    cache_read_tokens: tokens.cacheRead,
    cache_write_tokens: tokens.cacheWrite,
    cache_write_1h_tokens: Math.min(tokens.cacheWriteHour, tokens.cacheWrite),
  };
  try {
    // A router names a model as vendor/model.
    const price = calcPrice(usage, model?.split("/").at(-1) ?? "");
    return price ? price.total_price * requests : undefined;
  } catch {
    // The server's figures do not add up.
    return undefined;
  }
}

/** USD at the user's own price. A cache price that it leaves out is to `input` as in the list, or else equal to it. */
export function costAt(price: Price, model: string | undefined, tokens: Tokens): number {
  const listed = (kind: keyof Tokens) => listCost(model, { ...NO_TOKENS, [kind]: 1000 }) || undefined;
  const usual = (kind: keyof Tokens) => (price.input * (listed(kind) ?? 1)) / (listed("input") ?? 1);
  const cacheRead = tokens.cacheRead && tokens.cacheRead * (price.cacheRead ?? usual("cacheRead"));
  const cacheWrite = tokens.cacheWrite && tokens.cacheWrite * (price.cacheWrite ?? usual("cacheWrite"));
  return (tokens.input * price.input + tokens.output * price.output + cacheRead + cacheWrite) / 1e6;
}
