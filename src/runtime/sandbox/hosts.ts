// Which hosts and addresses a confined step may reach. Nothing here opens a connection.
import { BlockList, isIP } from "node:net";

export interface Target {
  /** In lower case, and an IPv6 address without its brackets. */
  host: string;
  port: number;
}

export class HostRefused extends Error {}

export interface HostRules {
  /** As `network` spells them: `host`, `*.host` or `host:port`. */
  named: string[];
  /** The machine's own choice, so they may be at any address. */
  registries: string[];
  /** Opens every public address. */
  web: boolean;
}

/** Where a name may lead: anywhere, to any other machine, or only to the public internet. */
export type Scope = "any" | "remote" | "public";

const WEB_PORTS = [80, 443];
const LOOPBACK = ["localhost", "127.0.0.1", "::1"];

function blockList(ranges: string): BlockList {
  const list = new BlockList();
  for (const [address = "", bits] of ranges.split(/\s+/).map((range) => range.split("/"))) {
    list.addSubnet(address, Number(bits), familyOf(address));
  }
  return list;
}

/** This machine, and the link, where clouds serve their credentials. */
const LOCAL = blockList("0.0.0.0/8 127.0.0.0/8 169.254.0.0/16 ::/127 fe80::/10 fd00:ec2::/32");
const PRIVATE = blockList(`10.0.0.0/8 100.64.0.0/10 168.63.129.16/32 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16
  198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b::/32 2002::/16 fc00::/7 fec0::/10 ff00::/8`);

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}

export function isWithin(scope: Scope, address: string): boolean {
  const closed = { any: [], remote: [LOCAL], public: [LOCAL, PRIVATE] }[scope];
  return !closed.some((list) => list.check(address, familyOf(address)));
}

/** Reads `host`, `host:port` and `[::1]:port`. */
export function parseHost(text: string): { host: string; port?: number } {
  const [, host = text, port] = /^\[?(.*?)\]?(?::(\d+))?$/.exec(text) ?? [];
  return { host: host.toLowerCase().replace(/\.$/, ""), port: port === undefined ? undefined : Number(port) };
}

/** Nothing for a host that the step may not reach. */
export function scopeOf({ named, registries, web }: HostRules, { host, port }: Target): Scope | undefined {
  const matches = (pattern: string) => {
    const rule = parseHost(pattern);
    const isHost = rule.host.startsWith("*.") ? host.endsWith(rule.host.slice(1)) : host === rule.host;
    return isHost && (rule.port === undefined ? WEB_PORTS.includes(port) : port === rule.port);
  };
  if (registries.some(matches)) return "any";
  if (named.some(matches)) return isIP(host) || host === "localhost" ? "any" : "remote";
  return web ? "public" : undefined;
}

/** The local services that get the same port inside the sandbox. */
export function forwardsOf({ named, registries }: HostRules): Target[] {
  // No port below 1024 can be opened inside. For one in `network` the step fails and says so.
  const local = [...named.map(parseHost), ...registries.map(parseHost).filter(({ port = 0 }) => port > 1023)].flatMap(
    ({ host, port }) => (port !== undefined && LOOPBACK.includes(host) ? { host, port } : []),
  );
  return [...new Map(local.map((target) => [target.port, target])).values()];
}

/** The entry of `network` that would allow it. */
export function entryFor({ host, port }: Target): string {
  const name = isIP(host) === 6 ? `[${host}]` : host;
  return WEB_PORTS.includes(port) ? name : `${name}:${port}`;
}
