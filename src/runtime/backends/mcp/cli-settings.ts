// The gateway's servers in the form that Claude Code, Copilot and Gemini share.
import type { Table } from "../clis/settings.js";
import type { Gateway } from "./gateway.js";

/** `more` goes in each entry. */
export function serverEntries(gateway: Gateway | undefined, more: Table): Table {
  const headers = { Authorization: `Bearer ${gateway?.token}` };
  return Object.fromEntries(
    Object.entries(gateway?.urls ?? {}).map(([name, url]) => [name, { url, headers, ...more }]),
  );
}
