#!/usr/bin/env node
// The least that a stdio MCP server can be. It needs no package, so it also runs in a sandbox that has none.
import { createInterface } from "node:readline";

const lookUp = {
  name: "look_up",
  description: "Looks a word up.",
  inputSchema: { type: "object", properties: { word: { type: "string" } }, required: ["word"] },
};
const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "words", version: "1" },
  }),
  "tools/list": ({ cursor } = {}) =>
    cursor ? { tools: [{ ...lookUp, name: "erase" }] } : { tools: [lookUp], nextCursor: "2" },
  "tools/call": ({ name, arguments: { word } }) => {
    if (word === "crash") process.exit(3);
    const key = process.env.WORDS_KEY ?? "";
    return { content: [{ type: "text", text: `${name} found ${word} with a key of ${key.length}: ${key}` }] };
  },
};

console.log("Listening, and logging where it should not");
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method]?.(params) ?? {} }));
}
