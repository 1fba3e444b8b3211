// The pieces that every compiled job is made of.
import type { Json } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { PLACED_ACTION } from "./wiring.js";

/** Part of an Actions file. A key whose value is undefined is left out. */
export type Block = { [key: string]: Json | Block | Block[] | undefined };

/** GitHub's own actions, each pinned to the commit of a release. */
export const PINNED = {
  checkout: { uses: "actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1", release: "v7.0.1" },
  uploadPages: { uses: "actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9", release: "v5.0.0" },
  deployPages: { uses: "actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128", release: "v5.0.0" },
};

/** A text as an expression. A quoted one has no escapes, so anything invisible is spelled as JSON. */
export function literal(text: string): string {
  if (!/[^\S ]/.test(text)) return `'${text.replaceAll("'", "''")}'`;
  const escaped = JSON.stringify(text).replace(
    /[^\S ]/g,
    (blank) => `\\u${blank.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `fromJSON(${literal(escaped)})`;
}

export function expression(source: string): string {
  return `\${{ ${source} }}`;
}

/** It keeps no credentials, or every step could push. A depth of 0 is the whole history. */
export function checkout(depth?: number | string): Block {
  return { uses: PINNED.checkout.uses, with: { "persist-credentials": false, "fetch-depth": depth } };
}

export function batonStep(settings: Settings, inputs: Block, secrets: string[] = []): Block {
  const names = [...new Set(secrets)].sort();
  return {
    uses: settings.github.action ?? `./${PLACED_ACTION}`,
    with: inputs,
    env: names.length > 0 ? Object.fromEntries(names.map((name) => [name, expression(`secrets.${name}`)])) : undefined,
  };
}
