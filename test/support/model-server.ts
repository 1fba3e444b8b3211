import { LLMock } from "@copilotkit/aimock";
import { onTestFinished } from "vitest";

/** The only key that the server accepts. */
export const DUMMY_KEY = "dummy-key-for-tests";
const [INPUT, OUTPUT] = [100, 20];
/** What the server reports for each request that it answers. */
export const TOKENS_A_CALL = INPUT + OUTPUT;

const usage = {
  ...{ prompt_tokens: INPUT, completion_tokens: OUTPUT, total_tokens: TOKENS_A_CALL },
  ...{ input_tokens: INPUT, output_tokens: OUTPUT },
  ...{ promptTokenCount: INPUT, candidatesTokenCount: OUTPUT, totalTokenCount: TOKENS_A_CALL },
};

const textsOf = ({ messages }, role) =>
  messages
    .filter((message) => message.role === role)
    .map(({ content }) => (Array.isArray(content) ? content.map(({ text }) => text ?? "").join("") : (content ?? "")));

/**
 * A loopback server that speaks every vendor's API. `reply(request)` gives a text, `{tool, input}` or
 * `{status, message}`. A request has `model`, `prompt` (the user's messages), `tools` (names) and `results` (of tools).
 */
export async function modelServer(reply) {
  const mock = new LLMock({
    host: "127.0.0.1",
    port: 0,
    logLevel: "silent",
    chunkSize: 1000,
    auth: { apiKeys: [DUMMY_KEY] },
  });
  const server = { url: "", requests: [], tokens: 0 };
  mock.on({ predicate: () => true }, async (body) => {
    const tools = (body.tools ?? []).map((tool) => tool.function?.name);
    const request = {
      model: body.model,
      prompt: textsOf(body, "user").join("\n"),
      tools,
      results: textsOf(body, "tool"),
    };
    server.requests.push({ ...request, body });
    const answer = await reply({ ...request, body });
    if (answer.status) return { status: answer.status, error: { message: answer.message, type: "api_error" } };
    server.tokens += TOKENS_A_CALL;
    if (typeof answer === "string") return { content: answer, usage };
    return { toolCalls: [{ name: answer.tool, arguments: JSON.stringify(answer.input) }], usage };
  });
  server.url = await mock.start();
  let stopped: Promise<void> | undefined;
  const stop = () => {
    stopped ??= mock.stop();
    return stopped;
  };
  onTestFinished(stop);
  return Object.assign(server, { stop });
}

/** A `reply` that makes these tool calls, one a request, and then gives the last argument as its answer. */
export function inTurn(...replies) {
  return ({ results }) => replies[Math.min(results.length, replies.length - 1)];
}

/** A request as if its conversation had begun at the latest brief. */
export function latestTurn(request) {
  const { messages } = request.body;
  const isBrief = ({ role, content }) => role === "user" && JSON.stringify(content ?? "").includes("# Task");
  const turn = { messages: messages.slice(Math.max(0, messages.findLastIndex(isBrief))) };
  return { ...request, prompt: textsOf(turn, "user").join("\n"), results: textsOf(turn, "tool") };
}
