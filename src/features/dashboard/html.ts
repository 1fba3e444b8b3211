// The document around the page: its script, its styles, and its data as JSON that no browser runs.
import { createHash } from "node:crypto";
import { PAGE_SCRIPT, PAGE_STYLE } from "../../generated/dashboard-page.js";
import type { Boot, Embedded } from "./model.js";

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M3 13 13 3" stroke="#7c8cff" stroke-width="4" stroke-linecap="round"/></svg>',
)}`;

/** Only our own script and styles apply, and only a served page may ask for anything: from its own server. */
function policy({ live }: Boot): string {
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${hash(PAGE_SCRIPT)}`,
    `style-src ${hash(PAGE_STYLE)}`,
    "img-src data:",
    `connect-src ${live ? "'self'" : "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** With no `<` in it, no text can end the element that holds it. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

/** Whether a document that starts like this is one of ours, of any release. */
export function isPageHtml(start: string): boolean {
  return start.startsWith("<!doctype html>") && start.includes('<title>Baton</title><link rel="icon"');
}

/** Each run has an element of its own, so that only the one being looked at is parsed. */
export function pageHtml(boot: Boot, runs: Map<string, Embedded> = new Map()): string {
  const data = (id: string, value: unknown) =>
    `<script type="application/json" id="${id}">${inertJson(value)}</script>`;
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy(boot)}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="referrer" content="no-referrer"><meta name="robots" content="noindex">',
    `<title>Baton</title><link rel="icon" href="${ICON}"><style>${PAGE_STYLE}</style></head>`,
    '<body><div id="app"></div><noscript>The dashboard needs JavaScript.</noscript>',
    data("boot", boot),
    ...[...runs].map(([name, run]) => data(`run:${encodeURIComponent(name)}`, run)),
    `<script>${PAGE_SCRIPT}</script></body></html>\n`,
  ].join("\n");
}
