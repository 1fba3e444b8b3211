import { Agent, buildConnector, fetch } from "undici";
import { HostRefused, parseHost } from "../sandbox/hosts.js";
import type { SandboxAccess, StepContext } from "../steps/context.js";
import { Refusal } from "./confine.js";
import { dispatcherFor } from "./proxy/dispatcher.js";

const PAGE_LIMIT = 2 * 1024 * 1024;
const PAGE_TIMEOUT_MS = 60_000;

/** For a confined step, every connection is held to its hosts, so a redirect is too. */
export async function fetchPage(
  { inside, signal, credentials }: StepContext,
  url: string,
): Promise<{ status: number; text: string }> {
  if (!/^https?:\/\//i.test(url)) throw new Refusal("only http and https addresses can be fetched");
  const dispatcher = inside ? new Agent({ connect: connectorOver(inside) }) : dispatcherFor(new URL(url), credentials);
  try {
    const response = await fetch(url, {
      dispatcher,
      signal: AbortSignal.any([signal, AbortSignal.timeout(PAGE_TIMEOUT_MS)]),
    });
    const type = response.headers.get("content-type") ?? "";
    let text = "";
    for await (const chunk of response.body?.pipeThrough(decoderFor(type)) ?? []) {
      text += chunk;
      if (text.length > PAGE_LIMIT) break;
    }
    return { status: response.status, text: type.includes("html") ? withoutMarkup(text) : text };
  } catch (error) {
    throw error instanceof Error && error.cause instanceof HostRefused ? new Refusal(error.cause.message) : error;
  } finally {
    await dispatcher.destroy();
  }
}

function decoderFor(contentType: string) {
  try {
    return new TextDecoderStream(/charset="?([\w-]+)/i.exec(contentType)?.[1]);
  } catch {
    // No such encoding.
    return new TextDecoderStream();
  }
}

function connectorOver(sandbox: SandboxAccess): buildConnector.connector {
  return (options, done) => {
    const isSecure = options.protocol === "https:";
    const host = options.hostname.includes(":") ? options.hostname : parseHost(options.hostname).host;
    sandbox.connect({ host, port: Number(options.port) || (isSecure ? 443 : 80) }).then(
      (httpSocket) => (isSecure ? buildConnector({})({ ...options, httpSocket }, done) : done(null, httpSocket)),
      (error: Error) => done(error, null),
    );
  };
}

function withoutMarkup(html: string): string {
  return html.replace(/<(script|style)\b.*?(<\/\1>|$)|<[^<>]*>/gis, " ").replace(/\s+/g, " ");
}
