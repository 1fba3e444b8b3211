// Turns what a back end said went wrong into a cause, a fix, and whether trying again can help.

import { oneLine } from "../../base/text/plain.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import { isCli, keysOf } from "../../workflow/team/catalog.js";
import { keyFor } from "../../workflow/team/choice.js";
import type { Answer, Call } from "./call.js";
import { secondsToWait } from "./limits.js";

export interface Fault {
  message: string;
  /** The HTTP status, where the back end gives it apart from the message. */
  status?: number;
  /** The response's headers, where the proxy saw it. */
  headers?: Record<string, string | string[] | undefined>;
}

type Kind = "key" | "credit" | "quota" | "rate" | "context" | "unreachable" | "missing" | "request" | "other";

/** A short wait is sat out in place, where no work is lost. A longer one is the engine's. */
const SHORT_WAIT_SECONDS = 60;
/** A limit that ends later than this is a quota, whatever the server calls it. */
const LONGEST_RATE_LIMIT_SECONDS = 15 * 60;
const DETAIL_LIMIT = 600;
const BAD_KEY =
  /unauthori[sz]ed|authenticat|(invalid|incorrect|missing|no) (x-)?api.key|api.key (is )?(not valid|missing|invalid)|not logged in|\/login|auth method/i;
const NO_CREDIT =
  /insufficient[_ ](quota|balance|credits|funds)|credit balance|payment required|billing_(error|hard_limit|not_active)|credits are depleted|out of credits|^quota exceeded\. check your plan|for metric: \S+, limit: 0\b/i;
/** Gemini says "You exceeded your current quota" of a limit by the minute too, so those words alone prove nothing. */
const QUOTA =
  /usage[_ ]limit|(hit|reached) your [\w -]*(?<!rate )limit|(session|weekly|daily|monthly|\d-hour) (limit|quota)|"quotaId": ?"\w*PerDay|TerminalQuotaError|exhausted your (daily quota|capacity)|QUOTA_EXHAUSTED|quota_exceeded|premium requests|no quota/i;
const TOO_LONG =
  /context[_ ](length|window|size|limit)|(prompt|input) (is )?too long|maximum prompt length|too many (input )?tokens|exceeds the maximum number of tokens|request_too_large/i;
const UNREACHABLE =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|(cannot|could not|unable to|failed to) connect|connection (error|refused|failed)|fetch failed|error sending request/i;

export function kindOf(fault: Fault): Kind {
  const { message, headers, status = statusIn(message) } = fault;
  if (NO_CREDIT.test(message)) return "credit";
  if (QUOTA.test(message) || headers?.["anthropic-ratelimit-unified-status"] === "rejected") return "quota";
  if (status === 402) return "credit";
  // OpenAI's 429 for one request that is more than a minute's tokens: no wait lets it through.
  if (/request too large/i.test(message)) return "context";
  if (
    status === 429 ||
    (status === undefined && /rate.limit|RESOURCE_EXHAUSTED|exceeded your current quota/i.test(message))
  ) {
    return (secondsToWait(fault, Date.now()) ?? 0) > LONGEST_RATE_LIMIT_SECONDS ? "quota" : "rate";
  }
  if (status === 413 || TOO_LONG.test(message)) return "context";
  if (status !== undefined && (status >= 500 || status === 408 || status === 409)) return "other";
  if (status === 401 || status === 403 || BAD_KEY.test(message)) return "key";
  if (status === 404) return "missing";
  if (status !== undefined && status >= 300) return "request";
  return UNREACHABLE.test(message) ? "unreachable" : "other";
}

/** Whether the same request may succeed later. */
export function mayPass(fault: Fault): boolean {
  return ["quota", "rate", "unreachable", "other"].includes(kindOf(fault));
}

export function needsLongWait(fault: Fault): boolean {
  return kindOf(fault) === "quota" || (mayPass(fault) && (secondsToWait(fault, Date.now()) ?? 0) > SHORT_WAIT_SECONDS);
}

function statusIn(message: string): number | undefined {
  const digits = /(?:status|code|error|HTTP)"?:? ?([45]\d\d)\b/i.exec(message)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Some CLIs pass on a server's whole JSON response. */
function unwrapped(message: string): string {
  const [body] = [parseJson(message)].flat();
  const error = isRecord(body) ? (body.error ?? body) : body;
  const said = isRecord(error) ? error.message : error;
  return typeof said === "string" ? said : message;
}

export function failed(call: Call, fault: Fault, address = call.backend.baseUrl): Answer {
  const kind = kindOf(fault);
  const { backend } = call;
  const now = Date.now();
  const seconds = mayPass(fault) ? secondsToWait(fault, now) : undefined;
  const variable = keyFor(backend, call.context.credentials)?.variable;
  const login = isCli(backend.type) ? `, or run \`${backend.type}\` and log in` : "";
  const [cause, fix] = {
    key: ["was refused access", `${variable ? `Check the key in ${variable}` : `Set ${keysOf(backend)[0]}`}${login}.`],
    credit: ["has no credit left", "Add credit to the account, or choose another back end."],
    quota: ["has spent its quota", ""],
    rate: ["hit a rate limit", seconds === undefined ? "Give the step a `retry`, or lower --jobs." : ""],
    context: ["was sent more than the model can hold", "Give the step less, or choose a model with a larger context."],
    unreachable: [
      `cannot reach ${address ?? "its server"}`,
      "Check that the server is up, and `base_url` in baton.yaml.",
    ],
    missing: ["was told that the model or address does not exist", "Check `model` and `base_url`."],
    request: ["had its request rejected", ""],
    other: ["failed", ""],
  }[kind];
  const status = fault.status && !fault.message.includes(String(fault.status)) ? `HTTP ${fault.status}: ` : "";
  const detail = oneLine(call.context.redact(unwrapped(fault.message)).slice(0, DETAIL_LIMIT)).replace(/\.$/, "");
  const message = `back end "${backend.name}" ${cause}: ${status}${detail}. ${fix}`.trimEnd();
  const resetsAt = seconds === undefined ? undefined : Math.round(now + seconds * 1000);
  const wait = kind === "quota" ? { quota: { resetsAt } } : { retryAfter: seconds };
  return { output: "", error: { message, retryable: mayPass(fault), ...wait } };
}

/** The end of what a program printed, less its stack traces. */
export function lastWords(stderr: string): string {
  const lines = stderr.split("\n").filter((line) => line.trim() !== "" && !/^\s+at /.test(line));
  return lines.slice(-4).join(" ").slice(-500);
}
