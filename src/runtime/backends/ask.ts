import { finalAnswer } from "./answer.js";
import { withinBounds } from "./bounds.js";
import type { Ask } from "./call.js";
import { askCommand } from "./command.js";

export const ask: Ask = async (call) => finalAnswer(call, await withinBounds(call, askBackend));

/** The proxy, the price list and the API clients are slow to load, and a plain `command` needs none of them. */
const askBackend: Ask = async (call) => {
  const { type } = call.backend;
  if (type === "command") return askCommand(call);
  if (type === "openai" || type === "anthropic") return (await import("./api.js")).askApi(type, call);
  return (await import("./clis/drivers.js")).DRIVERS[type](call);
};
