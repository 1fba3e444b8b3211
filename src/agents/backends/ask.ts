import { failure } from "../../steps/context.js";
import { isApi } from "../catalog.js";
import type { Ask } from "./call.js";
import { askCommand } from "./command.js";

export const ask: Ask = async (call) => {
  const { type } = call.backend;
  if (type === "command") return askCommand(call);
  if (isApi(type)) return (await import("./api.js")).askApi(type, call);
  return failure(`this build cannot drive ${type}`, false);
};
