import type { Call } from "../call.js";

/** The one server that a step's model proxy forwards to. */
export interface Upstream {
  url: string;
  /** By the variable in which the step gets its placeholder. A server of one's own may need none. */
  keys: Record<string, string>;
  headers?: Record<string, string>;
  /** There is no key, and the CLI signs its requests with its own login. */
  takesLogin?: boolean;
}

/** Those of these variables that hold a key. With `api_key_env` there is one key, which stands under the first name. */
export function keysIn({ backend, context }: Call, variables: string[]): Record<string, string> {
  const sources = backend.apiKeyEnv ? [backend.apiKeyEnv] : variables;
  return Object.fromEntries(
    sources.flatMap((source, index) => {
      const value = (backend.env[source] ?? context.credentials[source])?.trim();
      return value ? [[variables[index], value]] : [];
    }),
  );
}

/** `own` is a server that the user named. With neither that nor a key, a CLI uses its login and no proxy. */
export function upstreamAt(own: string | undefined, usual: string, keys: Upstream["keys"]): Upstream | undefined {
  return own || Object.keys(keys).length > 0 ? { url: own || usual, keys } : undefined;
}

/** Anthropic's own tools take the address without /v1. */
export function withoutVersion(url: string): string {
  return url.replace(/\/(v1\/?)?$/, "");
}
