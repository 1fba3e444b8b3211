// The live dashboard: read-only, and for this machine alone. The page asks each second whether anything has changed.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, messageOf, UserError } from "../../base/errors.js";
import type { Repository } from "../../clients/git/repository.js";
import { listRuns } from "../../runtime/journal/listing.js";
import type { Run } from "../../runtime/journal/run.js";
import { pageHtml } from "./html.js";
import { overviewOf } from "./overview.js";
import { runView } from "./run-view.js";
import type { Source } from "./source.js";
import { Texts } from "./texts.js";

const USUAL_PORT = 7428;
const LONGEST_TEXT = 1_000_000;
const MOST_OPEN = 8;
/** Another site can point a name of its own at this machine, but cannot make a browser send one of these. */
const OWN_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

interface Answer {
  status: number;
  body: string;
  headers?: Record<string, string>;
}

interface Watched {
  run: Run;
  stranded: boolean;
  texts: Texts;
  answer: Answer;
}

/** Gives the address. With no `port` it takes the usual one, or any if that is taken. */
export async function serveDashboard(source: Source, repo: Repository, port?: number): Promise<string> {
  const route = router(source, repo);
  const server = createServer(async (request, response) => {
    const { status, body, headers } = await route(request).catch((error: unknown) => json({ error: messageOf(error) }));
    const isKnown = headers?.ETag !== undefined && headers.ETag === request.headers["if-none-match"];
    response.writeHead(isKnown ? 304 : status, { ...HEADERS, "Content-Type": "text/plain; charset=utf-8", ...headers });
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
  return `http://${bound.address}:${bound.port}/`;
}

function router(source: Source, repo: Repository): (request: IncomingMessage) => Promise<Answer> {
  const page = pageHtml({ live: true });
  const watch = watcher(source);
  return async ({ method, headers, url = "/" }) => {
    if (!OWN_HOST.test(headers.host ?? "")) return { status: 403, body: "Open this page as 127.0.0.1 or localhost.\n" };
    if (method !== "GET" && method !== "HEAD")
      return { status: 405, body: "The dashboard is read-only.\n", headers: { Allow: "GET, HEAD" } };
    const [path, query] = url.split("?");
    const asked = new URLSearchParams(query);
    const name = asked.get("name") ?? "";
    if (path === "/") return { status: 200, body: page, headers: { "Content-Type": "text/html; charset=utf-8" } };
    if (path === "/overview") return json(overviewOf(source.project, await listRuns(repo), await source.pruned()));
    if (path === "/run") return (await watch(name)).answer;
    if (path === "/text") {
      const excerpt = (await watch(name)).texts.excerpt(asked.get("id") ?? "", LONGEST_TEXT);
      return json(excerpt ?? { error: "The run no longer has this text." });
    }
    return { status: 404, body: "There is no such page.\n" };
  };
}

/** Keeps the runs that were last looked at open, and folds one again only when its journal has news. */
function watcher(source: Source): (name: string) => Promise<Watched> {
  const open = new Map<string, Promise<Watched | undefined>>();

  async function refresh(name: string, known: Watched | undefined): Promise<Watched> {
    const run = known?.run ?? (await source.open(name));
    const hasNews = known !== undefined && (await run.journal.load());
    if (hasNews) run.refold();
    const stranded = source.isStranded(run);
    if (known && !hasNews && stranded === known.stranded) return known;
    const texts = new Texts(run.journal);
    return { run, stranded, texts, answer: json(runView(run, texts, source)) };
  }

  return async (name) => {
    if (!/^[a-z0-9][a-z0-9-]*\/[\w-]+$/.test(name)) throw new UserError(`there is no run "${name}"`);
    // One look at a run follows another, so two never load its journal at once.
    const next = Promise.resolve(open.get(name)).then((known) => refresh(name, known));
    open.delete(name);
    open.set(
      name,
      next.catch(() => undefined),
    );
    for (const oldest of [...open.keys()].slice(0, -MOST_OPEN)) open.delete(oldest);
    return next;
  };
}

function json(value: unknown): Answer {
  const body = JSON.stringify(value);
  const ETag = `"${createHash("sha256").update(body).digest("base64url")}"`;
  return { status: 200, body, headers: { "Content-Type": "application/json", ETag } };
}
