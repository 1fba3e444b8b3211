import { codeOf, UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import { clip } from "../../base/text/markdown.js";
import { printable } from "../../base/text/plain.js";
import type { Json } from "../../workflow/language/model.js";
import type { WebhookSettings } from "../../workflow/language/settings-model.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";

/** What a `json` webhook is sent. Its fields are part of the public contract. */
export interface Notice {
  event: "waiting" | "failed";
  workflow: string;
  run: string;
  status: string;
  step: string | null;
  /** The question, or why the run failed. */
  message: string;
  /** Where to act, for a run on GitHub. */
  url: string | null;
}

const TIMEOUT_MS = 10_000;
const MESSAGE_LIMIT = 3000;

export function headline({ event, workflow, run, step }: Notice): string {
  return `${workflow} (run ${run}) ${event === "waiting" ? "waits for a person" : "failed"}${step ? ` at ${step}` : ""}`;
}

/** Errors never hold the address, which is a secret. */
export async function postWebhook(webhook: WebhookSettings, notice: Notice, env: Environment): Promise<void> {
  const url = env[webhook.urlEnv]?.trim();
  if (!url) throw new UserError(`${webhook.urlEnv} is not set`);
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new UserError(`${webhook.urlEnv} is not an http(s) address`);
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(
      bodyFor(webhook.format, { ...notice, message: clip(printable(notice.message), MESSAGE_LIMIT) }),
    ),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    throw new UserError(`it could not be reached (${codeOf(error.cause) ?? error.name})`);
  });
  const reply = parseJson(await response.text());
  if (!response.ok) throw new UserError(`it answered ${response.status}`);
  // Feishu reports a refusal inside a 200.
  if (webhook.format === "feishu" && isRecord(reply) && reply.code) {
    throw new UserError(`it answered with code ${reply.code}: ${reply.msg}`);
  }
}

function bodyFor(format: WebhookSettings["format"], notice: Notice): Json {
  const text = [headline(notice), notice.message, notice.url].filter(Boolean).join("\n");
  // Both chats write a mention in angle brackets: <!channel>, <at user_id="all">.
  switch (format) {
    case "json":
      return { version: 1, ...notice, text };
    case "slack":
      return { text: text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;") };
    case "feishu":
      return { msg_type: "text", content: { text: text.replaceAll("<", "<\u200b") } };
  }
}
