// An `llm` or `agent` step: brief a back end, and check the form of its answer.

import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { writeJson } from "../../base/json.js";
import type { ModelWork, Outcome, Task } from "../../engine/task.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { chooseBackend, chooseModel, requireToolUser } from "../../workflow/team/choice.js";
import { skillAskedBy, skillOf, type Team, toolsetsOf } from "../../workflow/team/team.js";
import { ask } from "../backends/ask.js";
import { type Call, mayRead } from "../backends/call.js";
import type { ToolServer } from "../backends/mcp/tool-server.js";
import { withoutParentAgent } from "../backends/parent-agent.js";
import type { Conversations } from "../journal/conversations.js";
import { composeBrief, composeRepair } from "./brief.js";
import { failure, type Performer } from "./context.js";
import { inConversation } from "./conversation.js";
import { readStructured, validatorFor } from "./structured.js";

export function modelPerformer(team: Team, settings: Settings, conversations: Conversations): Performer<ModelWork> {
  return async (task, context) => {
    const { work } = task;
    const backend = chooseBackend(work, team, settings, context.credentials);
    const model = chooseModel(work, team, settings, backend);
    const [asked, given] = [skillAskedBy(team, work), skillOf(team, work)?.name];
    if (given && given !== asked) context.note(`skill "${asked}" is missing, so "${given}" stood in for it`);
    context.emit({ kind: "note", topic: "back end", text: `${backend.name}${model ? `, model ${model}` : ""}` });
    // Before anything is paid for.
    if (typeof task.output.schema === "object") await validatorFor(task.output.schema);
    // A project's .mcp.json often has a server called "github" too.
    const own = (context.toolServers ?? []).map((server) =>
      work.mcp?.includes(server.name) ? { ...server, name: `baton-${server.name}` } : server,
    );
    const withServers = (lent: ToolServer[]) =>
      inConversation({ task, backend, context }, conversations, (turn) => {
        const call = {
          ...prepareCall(turn.task, team, { backend, model, context: turn.context }),
          ...turn.thread,
          servers: [...own, ...lent],
        };
        context.attach("brief", call.brief);
        return task.output.type === "json" ? askForData(task, call) : ask(call);
      });
    if (work.mcp?.length || context.toolServers) requireToolUser(backend);
    if (!work.mcp?.length) return withServers([]);
    return (await import("../backends/mcp/connect.js")).withMcpServers(work.mcp, settings, context, withServers);
  };
}

function prepareCall(
  task: Task<ModelWork>,
  team: Team,
  { backend, model, context }: Pick<Call, "backend" | "model" | "context">,
): Omit<Call, "servers"> {
  const { work } = task;
  const { effort, maxTurns, idleTimeout } = work;
  const toolsets = toolsetsOf(team, work);
  let valuesFolder: string | undefined;
  let saved = 0;
  const save = (text: string) => {
    valuesFolder ??= join(context.scratch(), "values");
    mkdirSync(valuesFolder, { recursive: true });
    const path = join(valuesFolder, `${++saved}.txt`);
    writeFileSync(path, text);
    return path;
  };
  const brief = composeBrief(task, team, mayRead(toolsets) ? save : undefined);
  const outputs = [task.output.path ?? [], task.artifacts].flat().map((path) => resolve(context.cwd, path));
  const env = {
    ...withoutParentAgent(context.env),
    ...backend.env,
    BATON_AGENT: work.agent ?? "",
    BATON_MODEL: model ?? "",
    BATON_EFFORT: effort ?? "",
    BATON_TOOLSETS: toolsets.join(","),
  };
  // An `llm` step's file is written from its answer.
  const answersInFile = work.type === "agent" && task.output.type === "file";
  return {
    answersInFile,
    backend,
    model,
    brief,
    toolsets,
    valuesFolder,
    outputs,
    env,
    context,
    effort,
    maxTurns,
    idleTimeout,
  };
}

async function askForData(task: Task<ModelWork>, call: Call): Promise<Outcome> {
  const first = await askAndRead(task, call);
  if (!("fault" in first)) return first;
  if (call.context.signal.aborted) return { ...failure(first.fault, true), output: first.text };
  call.context.note(`asked once more, because ${first.fault}`);
  call.context.emit({ kind: "note", topic: "repair request", text: first.fault });
  // The work is done: putting it in the right form needs no tool that changes things.
  const brief = composeRepair(call.brief, first.text, first.fault);
  const apart = { earlier: undefined, keep: undefined, servers: [] };
  const second = await askAndRead(task, { ...call, ...apart, brief, toolsets: mayRead(call.toolsets) ? ["read"] : [] });
  if (!("fault" in second)) return second;
  return { ...failure(`after one repair request, ${second.fault}`, true), output: second.text };
}

async function askAndRead(task: Task<ModelWork>, call: Call): Promise<Outcome | { text: string; fault: string }> {
  const answer = await ask(call);
  if (answer.error) return answer;
  const read = await readStructured(answer.output, task.output.schema);
  if ("fault" in read) return { text: answer.output, ...read };
  // Later steps get the value without the prose around it, unless a verdict is to be looked for there.
  const output = task.work.verdicts.length > 0 ? answer.output : writeJson(read.data);
  return { ...answer, ...read, output };
}
