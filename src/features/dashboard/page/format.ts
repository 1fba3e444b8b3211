import { count, dollars, duration } from "../../../base/text/amounts.js";
import type { Spending } from "../model.js";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const compact = (amount: number): string => COMPACT.format(amount);
export const moment = (at: number): string => (Number.isFinite(at) ? MOMENT.format(at) : "an unknown time");

export function seconds(amount: number): string {
  return amount > 0 && amount < 0.9995 ? `${Math.round(amount * 1000)}ms` : duration(amount);
}

export function lengthOf(ms: number | undefined): string {
  return ms === undefined ? "" : seconds(Math.max(1, ms) / 1000);
}

/** In its largest unit alone. */
export function ago(at: number, now: number): string {
  return now - at < 60_000 ? "just now" : `${duration((now - at) / 1000).split(" ")[0]} ago`;
}

export function orUnknown(amount: number | null, format: (amount: number) => string): string {
  return amount === null ? "unknown" : format(amount);
}

export function spending({ tokens, calls, cost }: Spending): string {
  const parts = [tokens === null ? "tokens unknown" : count(tokens, "token"), count(calls, "API call")];
  return [...parts, ...(cost === null ? [] : [dollars(cost)])].join(", ");
}
