// Which requests the model proxy passes on. Any command in a step can reach it, so it is no general way out.
import type { Json } from "../../../workflow/language/model.js";
import { isRecord, parseJson } from "../../../workflow/language/values.js";

const VERSION = "^(?:/v1(?:beta|alpha)?)?";
const GEMINI_MODEL = String.raw`models/([\w.-]+)`;
const GENERATES = new RegExp(
  `${VERSION}/(?:messages|chat/completions|responses(?:/compact)?|${GEMINI_MODEL}:(?:generateContent|streamGenerateContent))$`,
);
const COUNTS_TOKENS = new RegExp(`${VERSION}/(?:messages/count_tokens|${GEMINI_MODEL}:countTokens)$`);
const LISTS_MODELS = new RegExp(`${VERSION}/models$`);
/** Tools that the vendor's server runs, and that reach the web from there. */
const WEB_TOOL = /^(web_search|web_fetch|mcp|google_?search|url_?context)/i;

export type Admission = { refusal: string } | { generates: boolean; model?: string };

export function admit(method: string, path: string, body: Buffer, hasWeb: boolean): Admission {
  if (method === "GET" && LISTS_MODELS.test(path)) return { generates: false };
  const generates = GENERATES.exec(path);
  if (method !== "POST" || !(generates || COUNTS_TOKENS.test(path))) {
    return { refusal: `${method} ${path} is not a request to a model` };
  }
  const request = parseJson(body.toString());
  if (!isRecord(request)) return { refusal: "the request is not a JSON object" };
  if (!hasWeb && usesWeb(request)) return { refusal: "the server's web tools need the toolset `web`" };
  return { generates: generates !== null, model: typeof request.model === "string" ? request.model : generates?.[1] };
}

function usesWeb(request: { [key: string]: Json }): boolean {
  const tools = [request.tools ?? []].flat().filter(isRecord);
  const names = [...Object.keys(request), ...tools.flatMap((tool) => [String(tool.type), ...Object.keys(tool)])];
  return names.some((name) => WEB_TOOL.test(name));
}
