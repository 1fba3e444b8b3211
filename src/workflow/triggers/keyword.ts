// Messages that name their workflow outright. They start it, so each form must open the message:
// "don't run workflow x" and "how do I run workflow x?" are not keywords.
import type { Workflow } from "../language/model.js";

type Candidate = Pick<Workflow, "name" | "triggers">;

const POLITE = "(?:(?:please|now),? +|请你?|帮我|麻烦你?){0,2}";
const NAME = "[\"'`“「]?(?<name>[a-z0-9][a-z0-9-]*)(?![\\w-]|\\.\\w)[\"'`”」]?";
const RUN = "(?:run|start|execute|trigger|launch) +(?:the +)?";
const RUN_CHINESE = "(?:执行|运行|启动|触发|跑)(?:一下)? *";

const FORMS = [
  `${RUN}workflow[ :]+${NAME}`,
  `${RUN}${NAME} +workflow\\b`,
  `${RUN_CHINESE}工作流[ :：]*${NAME}`,
  `${RUN_CHINESE}${NAME} *工作流`,
].map((form) => new RegExp(`^${POLITE}${form}(?<rest>.*)`, "is"));

export function matchKeyword(message: string, workflows: Candidate[]): { workflow: string; text: string }[] {
  const order = readOrder(message);
  if (order) {
    return workflows
      .filter(({ name }) => name === order.name)
      .map(({ name }) => ({ workflow: name, text: order.text }));
  }
  const typed = message.trim().replace(/^／/, "/");
  const fitting = workflows.flatMap(({ name, triggers }) =>
    commandsOf({ triggers })
      .filter((command) => opensWith(typed, command))
      .map((command) => ({ name, length: command.length })),
  );
  const longest = Math.max(...fitting.map(({ length }) => length));
  const names = new Set(fitting.filter(({ length }) => length === longest).map(({ name }) => name));
  return [...names].map((workflow) => ({ workflow, text: typed.slice(longest).replace(/^[\s:：,，]+/, "") }));
}

export function commandsOf({ triggers }: Pick<Workflow, "triggers">): string[] {
  return triggers.flatMap((trigger) => (trigger.type === "command" ? trigger.commands : []));
}

/** "run workflow X" and its kin, whether or not X exists. */
export function readOrder(message: string): { name: string; text: string } | undefined {
  const { name, rest = "" } = FORMS.map((form) => form.exec(message.trim())).find(Boolean)?.groups ?? {};
  if (name === undefined || /^\s*(?:[?？]|吗)/.test(rest)) return undefined;
  const text = rest.replace(/^[\s:：,，]+/, "");
  return { name: name.toLowerCase(), text: /^(?:please|now|吧)?[.!。！]*$/i.test(text) ? "" : text };
}

/** `/fix` does not open `/fixture`. Chinese puts no space after a word, so `/修复` does open `/修复登录`. */
function opensWith(message: string, command: string): boolean {
  if (message.slice(0, command.length).toLowerCase() !== command.toLowerCase()) return false;
  return /\p{Script=Han}$/u.test(command) || /^(?:$|[\s:：,，]|\p{Script=Han})/u.test(message.slice(command.length));
}
