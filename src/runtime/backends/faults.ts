// Turns what a back end said went wrong into a cause, a fix, and whether trying again can help.

import { oneLine } from "../../base/text/plain.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import { isCli, keysOf } from "../../workflow/team/catalog.js";
import { keyFor } from "../../workflow/team/choice.js";
import type { Answer, Call } from "./call.js";

export interface Fault {
  message: string;
  /** The HTTP status, where the back end gives it apart from the message. */
  status?: number;
}

type Kind = "key" | "credit" | "rate" | "unreachable" | "missing" | "request" | "other";

const DETAIL_LIMIT = 600;
const BAD_KEY =
  /unauthori[sz]ed|authenticat|(invalid|incorrect|missing|no) (x-)?api.key|api.key (is )?(not valid|missing|invalid)|not logged in|\/login|auth method/i;
const NO_CREDIT = /insufficient_quota|credit balance|payment required/i;
const UNREACHABLE =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|(cannot|could not|unable to|failed to) connect|connection (error|refused|failed)|fetch failed|error sending request/i;

export function kindOf({ message, status = statusIn(message) }: Fault): Kind {
  if (status === 402 || NO_CREDIT.test(message)) return "credit";
  if (status === 429) return "rate";
  if (status !== undefined && (status >= 500 || status === 408 || status === 409)) return "other";
  if (status === 401 || status === 403 || BAD_KEY.test(message)) return "key";
  if (status === 404) return "missing";
  if (status !== undefined && status >= 400) return "request";
  if (/rate.limit/i.test(message)) return "rate";
  return UNREACHABLE.test(message) ? "unreachable" : "other";
}

function statusIn(message: string): number | undefined {
  const digits = /(?:status|code|error|HTTP)"?:? ?([45]\d\d)\b/i.exec(message)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Some CLIs pass on a server's whole JSON response. */
function unwrapped(message: string): string {
  const body = parseJson(message);
  const error = isRecord(body) ? (body.error ?? body) : body;
  const said = isRecord(error) ? error.message : error;
  return typeof said === "string" ? said : message;
}

export function failed(call: Call, fault: Fault, address = call.backend.baseUrl): Answer {
  const kind = kindOf(fault);
  const { backend } = call;
  const variable = keyFor(backend, call.context.credentials)?.variable;
  const login = isCli(backend.type) ? `, or run \`${backend.type}\` and log in` : "";
  const [cause, fix] = {
    key: ["was refused access", `${variable ? `Check the key in ${variable}` : `Set ${keysOf(backend)[0]}`}${login}.`],
    credit: ["has no credit left", "Add credit to the account, or choose another back end."],
    rate: ["hit a rate limit", "Give the step a `retry`, or lower --jobs."],
    unreachable: [
      `cannot reach ${address ?? "its server"}`,
      "Check that the server is up, and `base_url` in baton.yaml.",
    ],
    missing: ["was told that the model or address does not exist", "Check `model` and `base_url`."],
    request: ["had its request rejected", ""],
    other: ["failed", ""],
  }[kind];
  const status = fault.status && !fault.message.includes(String(fault.status)) ? `HTTP ${fault.status}: ` : "";
  const detail = oneLine(unwrapped(fault.message).slice(0, DETAIL_LIMIT)).replace(/\.$/, "");
  const message = `back end "${backend.name}" ${cause}: ${status}${detail}. ${fix}`.trimEnd();
  return { output: "", error: { message, retryable: kind === "rate" || kind === "unreachable" || kind === "other" } };
}
