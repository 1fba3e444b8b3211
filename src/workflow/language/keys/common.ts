// Shapes that workflows and baton.yaml share.
import { amount, duration, either, key, record, type TextRule, text, whole, words } from "./shape.js";

/** What a template can spell: step ids, input names and variables. */
export const IDENTIFIER: TextRule = {
  pattern: "^[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_-]*$",
  expects: "letters, digits, hyphens and underscores",
  maxLength: 100,
};

export const VARIABLE_NAME: TextRule = {
  pattern: "^[A-Za-z_][A-Za-z0-9_]*$",
  expects: "an environment variable's name, such as API_KEY",
};

/** It becomes part of tools' names, which vendors limit. */
export const SERVER_NAME: TextRule = {
  pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$",
  expects: "ASCII letters, digits, hyphens and underscores",
  maxLength: 32,
};

export const resources = record("resources", {
  max_tokens: key(whole(0), "Tokens for the whole run. Cache reads are not counted.", { default: "100000" }),
  max_time: key(duration(), "Wall-clock time while any step acts.", { default: "600" }),
  max_api_calls: key(whole(0), "Requests to a model.", { default: "50" }),
  max_cost: key(amount(0), "Cost in US dollars."),
});

export const runsOn = either("string", text(), words(text()));

export const LOGIN = { pattern: "^@?[\\w-]+(\\[bot\\])?$", expects: 'a login, such as alice or "dependabot[bot]"' };
