import { printable } from "../base/text/plain.js";
import { progressStyle as colours } from "../base/text/style.js";
import { wrap } from "../base/text/wrap.js";
import { endActivity } from "./activity.js";
import { EXIT, type Reply } from "./define.js";

/** The reply when a person says no. */
export const DECLINED: Reply = { json: { declined: true }, text: "Nothing was changed.", exitCode: EXIT.failed };

/** For what a person should see beside a command's result, or before its question. It stays out of stdout. */
export function tell(text: string): void {
  endActivity();
  process.stderr.write(`${text}\n`);
}

export function warn(message: string): void {
  tell(wrap(`${colours.yellow("warning:")} ${printable(message)}`, process.stderr.columns ?? 0));
}

export function complain(message: string, hint?: string): void {
  const text = printable([message, hint].filter(Boolean).join("\n"));
  tell(wrap(`${colours.red("error:")} ${text}`, process.stderr.columns ?? 0));
}
