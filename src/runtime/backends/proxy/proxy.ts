// The model proxy: it holds a step's key, forwards to one server, and meters what passes.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { setTimeout as wait } from "node:timers/promises";
import type { Dispatcher } from "undici";
import { codeOf, messageOf } from "../../../base/errors.js";
import type { Environment } from "../../../base/process-spec.js";
import { keysOf } from "../../../workflow/team/catalog.js";
import type { Service } from "../../steps/context.js";
import { Endings } from "../answer.js";
import type { Call } from "../call.js";
import { type Fault, mayPass, needsLongWait } from "../faults.js";
import { secondsToWait } from "../limits.js";
import type { Meter } from "../meter.js";
import { directToLoopback, dispatcherFor } from "./dispatcher.js";
import { replyReader } from "./replies.js";
import { admit } from "./requests.js";
import type { Upstream } from "./upstream.js";

/** How often one request sits out a wait that the server asks for. */
const MOST_WAITS = 5;
const LARGEST_REQUEST = 64 * 1024 * 1024;
const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key", "api-key"];
const CONNECTION_HEADER = /^(host|connection|keep-alive|transfer-encoding|upgrade|expect|content-length|proxy-.*)$/;

type Headers = Record<string, string | string[] | undefined>;

/** Calls `use` with a proxy that listens on a port of 127.0.0.1. All that passed is charged before this returns. */
export async function withProxy<T>(
  call: Call,
  upstream: Upstream,
  meter: Meter,
  use: (proxy: ModelProxy) => Promise<T>,
): Promise<T> {
  const proxy = new ModelProxy(call, upstream, meter);
  try {
    await proxy.listen();
    return await use(proxy);
  } finally {
    await proxy.close();
  }
}

export class ModelProxy {
  /** What the step holds in place of each key. */
  readonly placeholders: Record<string, string>;
  /** Whether any request has asked for a reply. Until then, a CLI's own account is all there is. */
  used = false;
  /** Why the latest request failed, if it did. */
  fault: Fault | undefined;
  readonly endings = new Endings();
  onFault: ((fault: Fault) => void) | undefined;

  private readonly closing = new AbortController();
  private readonly underWay = new Set<Promise<void>>();
  private readonly dispatcher: Dispatcher;
  private port = 0;
  private thrown: unknown;
  private readonly server = createServer({ requestTimeout: 0 }, (request, response) => {
    const handled = this.handle(request, response)
      .catch((error: unknown) => {
        // As when the journal cannot be written: nothing more may be spent.
        this.thrown ??= error;
        this.closing.abort();
        response.destroy();
      })
      .finally(() => this.underWay.delete(handled));
    this.underWay.add(handled);
  });

  constructor(
    private readonly call: Call,
    readonly upstream: Upstream,
    private readonly meter: Meter,
  ) {
    this.dispatcher = dispatcherFor(new URL(upstream.url), { ...call.context.credentials, ...call.backend.env });
    this.placeholders = Object.fromEntries(
      Object.keys(upstream.keys).map((variable) => [variable, `baton-placeholder-${randomBytes(16).toString("hex")}`]),
    );
  }

  async listen(): Promise<void> {
    this.server.on("connection", (socket: Socket) => socket.setNoDelay());
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.port = (this.server.address() as AddressInfo).port;
  }

  /** Stands for the upstream's address, inside a sandbox and outside. */
  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get service(): Service {
    return { port: this.port, accept: (socket) => this.server.emit("connection", socket) };
  }

  /** For a program that is to use the proxy: placeholders for its keys, and no other proxy in between. */
  environment(): Environment {
    const { backend, env } = this.call;
    const noKeys = Object.fromEntries(keysOf(backend).map((name) => [name, undefined]));
    return { ...noKeys, ...this.placeholders, ...directToLoopback(env) };
  }

  /** Ends the requests that are under way, and counts what they used. */
  async close(): Promise<void> {
    this.closing.abort();
    this.server.close().closeAllConnections();
    await Promise.all(this.underWay);
    await this.dispatcher.destroy();
    this.meter.settle();
    if (this.thrown) throw this.thrown;
  }

  private async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.once("close", () => gone.abort());
    const signal = AbortSignal.any([gone.signal, this.closing.signal, this.call.context.signal]);
    const headers = this.withKey(request.headers);
    if (!headers) return refuse(response, 401, "the request lacks this step's placeholder key");
    const body = await bodyOf(request, this.closing.signal);
    if (!body) return refuse(response, 413, "the request is incomplete, or larger than 64 MiB");
    const { method = "", url = "" } = request;
    const [path = "", query = ""] = url.split("?");
    const admission = admit(method, path, body, this.call.toolsets.includes("web"));
    if ("refusal" in admission) return refuse(response, 400, admission.refusal);
    if (admission.generates) {
      this.used = true;
      this.meter.settle();
    }
    // Every CLI gives up on a 400. Some would wait for ever on a 429.
    if (signal.aborted) return refuse(response, 400, "the step was stopped, or its budget is spent");

    const target = new URL(this.upstream.url);
    target.pathname = target.pathname.replace(/\/$/, "") + path;
    for (const [name, value] of new URLSearchParams(query)) target.searchParams.set(name, value);
    const sent = await this.send({
      ...{ origin: target.origin, path: target.pathname + target.search, method: method as Dispatcher.HttpMethod },
      ...{ headers, body: body.length > 0 ? body : undefined, signal },
    });
    if (signal.aborted && "message" in sent) {
      // Unless it had refused, the server may have worked on the request.
      if (admission.generates && !sent.status) this.meter.add(admission.model, undefined);
      return refuse(response, 400, "the step was stopped");
    }
    if ("message" in sent) {
      if (admission.generates) this.fail(sent);
      if (!sent.status) return refuse(response, 502, sent.message);
      return void response.writeHead(sent.status, endToEnd(sent.headers ?? {})).end(sent.message);
    }
    response.writeHead(sent.statusCode, endToEnd(sent.headers));
    if (admission.generates) await this.relay(sent, response, admission.model);
    else await pipeline(sent.body, response).catch(() => {});
  }

  private async send(request: Dispatcher.RequestOptions & { signal: AbortSignal }) {
    for (let waits = 0; ; waits++) {
      try {
        const sent = await this.dispatcher.request(request);
        if (sent.statusCode < 300) return sent;
        const message = this.withoutKeys((await sent.body.text()) || String(sent.headers.location ?? "no details"));
        const fault: Fault = { status: sent.statusCode, headers: sent.headers, message };
        const seconds = secondsToWait(fault, Date.now());
        if (seconds === undefined || !mayPass(fault) || needsLongWait(fault) || waits >= MOST_WAITS) return fault;
        const text = `HTTP ${fault.status}: waiting ${seconds}s, as the server asks`;
        this.call.context.emit({ kind: "wait", text, seconds });
        this.call.alive?.(seconds);
        await wait(seconds * 1000, undefined, { signal: request.signal }).catch(() => {});
        if (request.signal.aborted) return fault;
      } catch (error) {
        return { message: `connection failed: ${messageOf(error) || codeOf(error)}` } as Fault;
      }
    }
  }

  /** A reply is counted before its end is passed on, so the next request already meets the budget. */
  private async relay(sent: Dispatcher.ResponseData, response: ServerResponse, model?: string): Promise<void> {
    const reader = replyReader(String(sent.headers["content-type"]).includes("event-stream"));
    let broken: Fault | undefined;
    try {
      for await (const chunk of sent.body as AsyncIterable<Buffer>) {
        this.call.alive?.();
        reader.add(chunk);
        response.write(chunk);
      }
    } catch (error) {
      broken = { message: `the reply broke off: ${messageOf(error)}` };
    }
    const reply = reader.end();
    this.meter.add(reply.model ?? model, reply.tokens, reply.cost);
    this.endings.add(reply);
    this.fault = undefined;
    // A client may hang up as soon as it has read the last event.
    const fault = reply.fault ?? (reply.ending === undefined ? broken : undefined);
    if (fault) this.fail(fault);
    // A reply that may be the answer is charged later: a spent budget would stop the CLI before it could give it.
    if (reply.callsTools) this.meter.settle();
    if (broken) response.destroy();
    else response.end();
  }

  private fail(fault: Fault): void {
    this.fault = fault;
    this.onFault?.(fault);
  }

  /** The headers to send on. Nothing, if there is a key and the request does not show its placeholder. */
  private withKey(given: Headers): Headers | undefined {
    const headers: Headers = { ...endToEnd(given), ...this.upstream.headers, "accept-encoding": "identity" };
    let isKnown = Object.keys(this.placeholders).length === 0;
    for (const [variable, placeholder] of Object.entries(this.placeholders)) {
      for (const name of KEY_HEADERS.filter((name) => given[name]?.includes(placeholder))) {
        headers[name] = `${name === "authorization" ? "Bearer " : ""}${this.upstream.keys[variable]}`;
        isKnown = true;
      }
    }
    return isKnown ? headers : undefined;
  }

  /** Some servers quote a key that they refuse. A short one, such as "ollama", is a word like any other. */
  private withoutKeys(text: string): string {
    const keys = Object.values(this.upstream.keys).filter((key) => key.length >= 8);
    return keys.reduce((rest, key) => rest.replaceAll(key, "***"), text);
  }
}

function endToEnd(headers: Headers): Headers {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !CONNECTION_HEADER.test(name)));
}

async function bodyOf(request: IncomingMessage, signal: AbortSignal): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  const collect = async (source: AsyncIterable<Buffer>) => {
    for await (const chunk of source) {
      size += chunk.length;
      if (size <= LARGEST_REQUEST) chunks.push(chunk);
    }
    return size <= LARGEST_REQUEST ? Buffer.concat(chunks) : undefined;
  };
  return pipeline(request, collect, { signal }).catch(() => undefined);
}

/** In a shape that every vendor's client reads. */
function refuse(response: ServerResponse, code: number, reason: string): void {
  const error = { type: "invalid_request_error", code, message: `Baton's model proxy: ${reason}` };
  response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify({ type: "error", error }));
}
