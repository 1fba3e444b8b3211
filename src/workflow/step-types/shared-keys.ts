// Keys that types of different kinds have in common.
import { key, text } from "../language/keys/shape.js";

export const prompt = key(text(), "What the model or the person is asked.", { also: ["goal"] });
export const body = key(text(), "The Markdown to post.");
