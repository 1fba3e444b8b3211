import { Agent, type Dispatcher, ProxyAgent } from "undici";
import type { Environment } from "../../../base/process-spec.js";

/** A slow model may be quiet for many minutes. The step has its own timeout. */
export const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

/** Connects to a server directly, or through the machine's own proxy. */
export function dispatcherFor(url: URL, env: Environment): Dispatcher {
  const variable = (name: string) => env[name] || env[name.toUpperCase()];
  const proxy = variable(`${url.protocol.slice(0, -1)}_proxy`);
  const isExempt = (variable("no_proxy") ?? "").split(/[\s,]+/).some((entry) => {
    const suffix = `.${entry.toLowerCase().replace(/^\*?\./, "")}`;
    return entry === "*" || [url.hostname, url.host].some((host) => `.${host}`.endsWith(suffix));
  });
  if (!proxy || isExempt || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) return new Agent(PATIENT);
  return new ProxyAgent({ ...PATIENT, uri: proxy.includes("://") ? proxy : `http://${proxy}` });
}

/** Keeps a program from sending its requests for Baton's own ports through the machine's proxy. */
export function directToLoopback(env: Environment): Environment {
  const direct = [env.no_proxy || env.NO_PROXY || [], "127.0.0.1"].flat().join(",");
  return direct.startsWith("*,") ? {} : { no_proxy: direct, NO_PROXY: direct };
}
