// One sandbox's ways out: its proxy, and the local services that it sees on their usual ports.
import type { Environment } from "../../base/process-spec.js";
import type { Needs, Service } from "../steps/context.js";
import type { Grants } from "./grants.js";
import { forwardsOf } from "./hosts.js";
import { NetworkProxy, type OnRefused } from "./proxy.js";
import type { Registries } from "./registries.js";
import { PROXY_PORT } from "./variables.js";

export interface Network {
  proxy: NetworkProxy;
  services: Service[];
}

export function networkFor(grants: Grants, registries: Registries, needs: Needs, onRefused: OnRefused): Network {
  const rules = { named: [...grants.network, ...(needs.hosts ?? [])], registries: registries.hosts, web: grants.web };
  const proxy = new NetworkProxy(rules, proxySettings(grants.machine.env, registries), onRefused);
  const all: Service[] = [
    ...forwardsOf(rules).map((to): Service => ({ port: to.port, accept: (socket) => proxy.forward(socket, to) })),
    { port: PROXY_PORT, accept: (socket) => proxy.accept(socket) },
    ...(needs.serve ?? []),
  ];
  return { proxy, services: [...new Map(all.map((service) => [service.port, service])).values()] };
}

/** The machine's variables, or else the proxy that a package tool's settings name. */
function proxySettings(env: Environment, { proxy }: Registries): Environment {
  const hasProxy = Object.keys(env).some((name) => /^https?_proxy$/i.test(name));
  return hasProxy ? env : { ...env, HTTP_PROXY: proxy, HTTPS_PROXY: proxy };
}
