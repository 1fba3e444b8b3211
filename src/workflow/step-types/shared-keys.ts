// Keys that types of different kinds have in common.
import { IDENTIFIER } from "../language/keys/common.js";
import { key, list, text, words } from "../language/keys/shape.js";

export const prompt = key(text(), "What the model or the person is asked.", { also: ["goal"] });
export const body = key(text(), "The Markdown to post.");
export const title = key(text(), "The title of the pull request or the issue.");
export const labels = key(list(text()), "Labels to add.");
export const issue = key(text(), "The number of the issue or pull request.", {
  default: "the run's own; for an `issue` step, a new one",
});
export const from = key(words(text()), "The steps whose review issues it takes.", {
  default: "the review steps upstream",
});
export const session = key(
  text(IDENTIFIER),
  "Steps with the same name continue one conversation. `fresh` never continues one. On a `workflow` step, its steps of that name join this file's.",
);
