// The live dashboard's server: for this machine alone, and for whoever has the token in its address.
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { codeOf, explanationOf, messageOf, UserError } from "../../base/errors.js";
import type { Repository } from "../../clients/git/repository.js";
import { pageHtml } from "./html.js";
import { type Decide, parseOrder } from "./orders.js";
import { resourcesOf } from "./resources.js";
import type { Source } from "./source.js";

const USUAL_PORT = 7428;
const LARGEST_ORDER = 1024 * 1024;
/** Another site can point a name of its own at this machine, but cannot make a browser send one of these. */
const OWN_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Content-Type": "text/plain; charset=utf-8",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};

interface Answer {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

export interface Serving {
  source: Source;
  repo: Repository;
  decide: Decide;
  /** Without it, the usual one, or any if that is taken. */
  port?: number;
}

/** Gives the address. The token in it is in no file, variable or argument, where a step could find it. */
export async function serveDashboard({ port, ...serving }: Serving): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  const route = router(serving, token);
  const server = createServer(async (request, response) => {
    const { status, body, headers } = await route(request).catch(failure);
    const isKnown = headers?.ETag !== undefined && headers.ETag === request.headers["if-none-match"];
    response.writeHead(isKnown ? 304 : status, { ...HEADERS, ...headers });
    response.end(isKnown ? undefined : body);
  });
  const listen = (on: number) => once(server.listen(on, "127.0.0.1"), "listening");
  await listen(port ?? USUAL_PORT).catch((cause: unknown) => {
    if (port === undefined) return listen(0);
    const why = codeOf(cause) === "EADDRINUSE" ? "it is in use" : messageOf(cause);
    throw new UserError(`cannot serve on port ${port}: ${why}`, "Name another with --port, or leave it out.", {
      cause,
    });
  });
  const bound = server.address() as AddressInfo;
  return `http://${bound.address}:${bound.port}/${token}/`;
}

function router({ source, repo, decide }: Serving, token: string): (request: IncomingMessage) => Promise<Answer> {
  const page = pageHtml({ live: true });
  const troubles = new Map<string, string>();
  const resources = resourcesOf(source, repo, troubles);

  async function order(request: IncomingMessage): Promise<Answer> {
    // Node reads no more than the length that a request states.
    if (!(Number(request.headers["content-length"]) <= LARGEST_ORDER))
      return json({ error: "A decision is at most 1 MiB, and states its length." }, 413);
    const given = parseOrder(await readAll(request));
    troubles.delete(given.run);
    const reply = await decide(given, (run, error) => troubles.set(run, error));
    return json(reply, "error" in reply ? 409 : 200);
  }

  return async (request) => {
    const { method, url = "/" } = request;
    const [, given = "", path, query] = /^\/([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/.exec(url) ?? [];
    const refusal = refusalOf(request, given, token);
    if (refusal) return { status: 403, body: `${refusal}\n` };
    // The page asks for all else by relative addresses, which need the last slash.
    if (path === undefined) return { status: 308, body: "", headers: { Location: `/${token}/` } };
    const allowed = path === "decide" ? ["POST"] : ["GET", "HEAD"];
    if (!allowed.includes(method ?? "")) return { status: 405, body: "", headers: { Allow: allowed.join(", ") } };
    if (path === "") return { status: 200, body: page, headers: { "Content-Type": "text/html; charset=utf-8" } };
    if (path === "decide") return order(request);
    const resource = resources.get(path);
    if (!resource) return { status: 404, body: "There is no such page.\n" };
    return json(
      await resource(new URLSearchParams(query)).catch((error: unknown) => ({ error: explanationOf(error) })),
    );
  };
}

function refusalOf({ headers }: IncomingMessage, given: string, token: string): string | undefined {
  const { host = "", origin, "sec-fetch-site": site = "none", "sec-fetch-dest": destination } = headers;
  const digest = (text: string) => createHash("sha256").update(text).digest();
  if (!OWN_HOST.test(host)) return "Open this page as 127.0.0.1 or localhost.";
  if (!timingSafeEqual(digest(given), digest(token)))
    return "Open the whole address that `baton dashboard --serve` printed. It is a new one each time.";
  // A link to the page may be followed from anywhere, such as a terminal in a browser.
  const isOwn = site === "none" || site === "same-origin" || destination === "document";
  if (!isOwn || (origin !== undefined && origin !== `http://${host}`)) return "Another site may not use this page.";
  return undefined;
}

function failure(error: unknown): Answer {
  return json({ error: explanationOf(error) }, error instanceof UserError ? 400 : 500);
}

const answers = new WeakMap<object, Answer>();

/** A value that is given again, as an unchanged run's view is, is not written out again. */
function json(value: object, status = 200): Answer {
  const known = answers.get(value);
  if (known) return known;
  const body = JSON.stringify(value);
  const ETag = `"${createHash("sha256").update(body).digest("base64url")}"`;
  const answer = { status, body, headers: { "Content-Type": "application/json", ETag } };
  answers.set(value, answer);
  return answer;
}
