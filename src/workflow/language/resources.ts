import type { resources } from "./keys/common.js";
import type { ValueOf } from "./keys/shape.js";
import type { Budget } from "./model.js";

/** Only the limits that are given, so that it can be spread over defaults. */
export function readResources(raw: ValueOf<typeof resources> = {}): Partial<Budget> {
  return given({ tokens: raw.max_tokens, seconds: raw.max_time, apiCalls: raw.max_api_calls, cost: raw.max_cost });
}

/** Without its undefined fields: the model is plain JSON. */
export function given<T extends object>(fields: T): T {
  const kept: Partial<T> = {};
  for (const name in fields) if (fields[name] !== undefined) kept[name] = fields[name];
  return kept as T;
}
