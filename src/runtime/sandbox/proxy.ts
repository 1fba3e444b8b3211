// A confined step's only way out: an HTTP proxy that lets through the hosts which the step may reach.
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { request as requestSecurely } from "node:https";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import { messageOf } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import { entryFor, HostRefused, type HostRules, isWithin, parseHost, scopeOf, type Target } from "./hosts.js";

/** `reason` says how to allow the host. */
export type OnRefused = (host: string, reason: string) => void;

/** Straight to addresses that have been checked, or through the machine's own proxy. */
type Route = { lookup: LookupFunction } | { proxy: URL };

export class NetworkProxy {
  private readonly sockets = new Set<Duplex>();
  private readonly server = createServer()
    .on("request", (incoming, outgoing) => this.relay(incoming, outgoing))
    .on("connect", (incoming, client, head) => this.tunnel(incoming, client, head));

  /** `env` has the machine's own proxy settings. */
  constructor(
    private readonly rules: HostRules,
    private readonly env: Environment,
    private readonly onRefused: OnRefused,
  ) {}

  accept(socket: Socket): void {
    this.server.emit("connection", this.track(socket));
  }

  /** Joins a connection to a local service. */
  forward(client: Socket, { host, port }: Target): void {
    join(this.track(client), this.track(connect({ host, port })));
  }

  close(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  /** Throws HostRefused for a host that is out of reach. */
  async open(target: Target): Promise<Socket> {
    const route = await this.route(target, "https");
    if ("lookup" in route) {
      const socket = this.track(connect({ ...target, ...route, autoSelectFamily: true }));
      await once(socket, "connect");
      return socket;
    }
    const path = `${isIP(target.host) === 6 ? `[${target.host}]` : target.host}:${target.port}`;
    const asking = viaProxy(route.proxy, "CONNECT", path, { host: path }).end();
    const [{ statusCode }, socket, head] = (await once(asking, "connect")) as [IncomingMessage, Socket, Buffer];
    this.track(socket).unshift(head);
    if (statusCode !== 200) throw new Error(`the machine's proxy answered ${statusCode} for ${path}`);
    return socket;
  }

  private async route(target: Target, protocol: "http" | "https"): Promise<Route> {
    const scope = scopeOf(this.rules, target);
    const entry = entryFor(target);
    if (!scope) throw this.refuse(entry, `the sandbox refused ${entry}: to allow it, add it to \`network\``);
    const proxy = machineProxy(this.env, protocol, target);
    // Behind a proxy, a name may be known to the proxy alone.
    if (proxy && scope !== "public") return { proxy };
    const addresses = await lookup(target.host, { all: true });
    const closed = addresses.find(({ address }) => !isWithin(scope, address));
    if (closed) {
      const fix = scope === "public" ? entry : entryFor({ ...target, host: closed.address });
      throw this.refuse(
        entry,
        `the sandbox refused ${entry}, which is no public address: to allow it, add ${fix} to \`network\``,
      );
    }
    // A second look-up could give another answer.
    return proxy ? { proxy } : { lookup: (_host, _options, done) => done(null, addresses) };
  }

  private refuse(host: string, reason: string): HostRefused {
    this.onRefused(host, reason);
    return new HostRefused(reason);
  }

  private async tunnel({ url = "" }: IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    try {
      const { host, port = 443 } = parseHost(url);
      const server = await this.open({ host, port });
      client.write("HTTP/1.1 200 Connection established\r\n\r\n");
      server.write(head);
      join(client, server);
    } catch (error) {
      client.end(`HTTP/1.1 ${statusFor(error)} Not connected\r\nconnection: close\r\n\r\n${messageOf(error)}\n`);
    }
  }

  private async relay(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const fail = (error: unknown) =>
      outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(statusFor(error)).end(`${messageOf(error)}\n`);
    try {
      const url = new URL(incoming.url ?? "");
      if (url.protocol !== "http:") throw new Error("use CONNECT for anything but http");
      const target = { host: parseHost(url.host).host, port: Number(url.port || 80) };
      const route = await this.route(target, "http");
      const { method = "GET" } = incoming;
      const headers = { ...incoming.headers, host: url.host };
      const path = url.pathname + url.search;
      const onward =
        "proxy" in route
          ? viaProxy(route.proxy, method, url.origin + path, headers)
          : request({
              method,
              path,
              headers,
              createConnection: () => connect({ ...target, ...route, autoSelectFamily: true }),
            });
      onward.on("socket", (socket) => this.track(socket)).on("error", fail);
      incoming.pipe(onward);
      const [answer] = (await once(onward, "response")) as [IncomingMessage];
      answer.on("error", fail).pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    } catch (error) {
      if (!outgoing.writableEnded) fail(error);
    }
  }

  private track<S extends Duplex>(socket: S): S {
    this.sockets.add(socket);
    socket.on("error", () => {}).on("close", () => this.sockets.delete(socket));
    return socket;
  }
}

function statusFor(error: unknown): number {
  return error instanceof HostRefused ? 403 : 502;
}

function join(one: Duplex, other: Duplex): void {
  // One side may still answer after the other has said all that it has to.
  one.allowHalfOpen = other.allowHalfOpen = true;
  one.on("error", () => other.destroy()).pipe(other);
  other.on("error", () => one.destroy()).pipe(one);
}

function machineProxy(env: Environment, protocol: "http" | "https", { host, port }: Target): URL | undefined {
  const setting = (name: string) => env[name] || env[name.toUpperCase()];
  const address = setting(`${protocol}_proxy`);
  const exempt = `localhost,127.0.0.1,[::1],${setting("no_proxy") ?? ""}`.split(/[,\s]+/).some((entry) => {
    const rule = parseHost(entry.replace(/^\*?\./, ""));
    return entry === "*" || (`.${host}`.endsWith(`.${rule.host}`) && (rule.port ?? port) === port);
  });
  return address && !exempt ? new URL(address.includes("://") ? address : `http://${address}`) : undefined;
}

function viaProxy(proxy: URL, method: string, path: string, headers: IncomingMessage["headers"]) {
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
  return (proxy.protocol === "https:" ? requestSecurely : request)(proxy.origin, {
    method,
    path,
    agent: false,
    headers: { ...headers, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) },
  });
}
