// A loopback server that says exactly what a test tells it to, for responses that no well-behaved mock gives.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** `reply({url, headers, body}, n)` gives `{status?, headers?, body}`. */
export async function wireServer(reply) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sent = { url: request.url, headers: request.headers, body: JSON.parse((await text(request)) || "{}") };
    requests.push(sent);
    const { status = 200, headers, body } = reply(sent, requests.length);
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests, server };
}

/** A Chat Completions response. */
export function chat(message, finish_reason = "stop", usage = { prompt_tokens: 5, completion_tokens: 5 }) {
  return {
    body: {
      id: "c",
      created: 1,
      choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason }],
      usage,
    },
  };
}

export function chatToolCall(name, input, usage) {
  const call = { id: "call", type: "function", function: { name, arguments: JSON.stringify(input) } };
  return chat({ content: null, tool_calls: [call] }, "tool_calls", usage);
}

/** A program that plays a CLI: it prints these events, and then runs `then`. */
export function playing(events, then = "") {
  return `#!/bin/sh\ncat > /dev/null\ncat <<'END'\n${events.map((event) => JSON.stringify(event)).join("\n")}\nEND\n${then}\n`;
}
