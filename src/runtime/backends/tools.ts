// The tools that Baton lends to a model behind an API.
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { jsonSchema, type Schema } from "ai";
import { z } from "zod";
import { messageOf } from "../../base/errors.js";
import { type Call, mayRead, recordRefusal, recordToolResult } from "./call.js";
import { confine, Refusal } from "./confine.js";
import { resultText, useLentTool } from "./mcp/tool-server.js";

interface Tool {
  description: string;
  inputSchema: z.ZodType | Schema;
  run(call: Call, input: unknown): Promise<string> | string;
}

export type Tools = Record<string, Tool>;

/** Characters of one result that a model is shown. */
const RESULT_LIMIT = 30_000;
/** The longest name of a tool that every vendor takes. */
const NAME_LIMIT = 64;
const FILE_LIMIT = 64 * 1024 * 1024;

function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (call: Call, input: z.infer<z.ZodObject<Shape>>) => Promise<string> | string,
): Tool {
  const inputSchema = z.object(shape);
  return { description, inputSchema, run: (call, input) => run(call, inputSchema.parse(input)) };
}

const READ: Tools = {
  read_file: tool(
    "Read a text file. For a long one, `offset` is the character to start from.",
    { path: z.string(), offset: z.number().optional() },
    async (call, { path, offset = 0 }) => {
      const text = (await readRegularFile(call, confine(call, path, "read"))).toString();
      // The next part must not begin in the middle of a character.
      const end = offset + RESULT_LIMIT + ((text.codePointAt(offset + RESULT_LIMIT - 1) ?? 0) > 0xffff ? 1 : 0);
      return (
        text.slice(offset, end) + (end < text.length ? `\n[${text.length} characters: go on at offset ${end}]` : "")
      );
    },
  ),
  list_files: tool(
    "List the files under a folder. `name` is a pattern such as *.ts.",
    { path: z.string().optional(), name: z.string().optional() },
    (call, { path = ".", name = "*" }) => {
      const script = 'find "$1" \\( -name .git -o -name node_modules \\) -prune -o ! -type d -name "$2" -print | sort';
      return look(call, script, path, name);
    },
  ),
  search: tool(
    "Find the lines that match an extended regular expression, in a file or under a folder.",
    { pattern: z.string(), path: z.string().optional() },
    (call, { pattern, path = "." }) =>
      look(call, 'grep -rnIE -D skip --exclude-dir=.git --exclude-dir=node_modules -e "$2" "$1"', path, pattern),
  ),
};

const FILE: Tools = {
  write_file: tool(
    "Create or replace a file.",
    { path: z.string(), content: z.string() },
    async (call, { path, content }) => {
      await writeRegularFile(call, confine(call, path, "write"), Buffer.from(content));
      return `Wrote ${path}.`;
    },
  ),
  edit_file: tool(
    "Replace `old_text`, which must occur exactly once in the file, with `new_text`.",
    { path: z.string(), old_text: z.string().min(1), new_text: z.string() },
    async (call, { path, old_text, new_text }) => {
      const target = confine(call, path, "write");
      // As bytes, so that the rest of the file is kept whatever its encoding.
      const bytes = (text: string) => Buffer.from(text).toString("latin1");
      const pieces = (await readRegularFile(call, target)).toString("latin1").split(bytes(old_text));
      if (pieces.length !== 2) throw new Error(`old_text occurs ${pieces.length - 1} times in ${path}`);
      await writeRegularFile(call, target, Buffer.from(pieces.join(bytes(new_text)), "latin1"));
      return `Edited ${path}.`;
    },
  ),
};

const TERMINAL: Tools = {
  run_command: tool("Run a bash command in the workspace.", { command: z.string() }, async (call, { command }) => {
    const { exitCode, stdout } = await bash(call, `set +e +o pipefail; exec 2>&1\n${command}`);
    return `${shorten(stdout)}\n[exit code ${exitCode}]`;
  }),
};

const WEB: Tools = {
  fetch_page: tool("Fetch a web page as text.", { url: z.string() }, async (call, { url }) => {
    const { status, text } = await (await import("./fetch-page.js")).fetchPage(call.context, url);
    return `[HTTP ${status}]\n${shorten(text)}`;
  }),
};

export function toolsFor({ toolsets, servers }: Call): Tools {
  return {
    ...(mayRead(toolsets) && READ),
    ...(toolsets.includes("file") && FILE),
    ...(toolsets.includes("terminal") && TERMINAL),
    ...(toolsets.includes("web") && WEB),
    ...lentTools(servers),
  };
}

function lentTools(servers: Call["servers"]): Tools {
  const tools: Tools = {};
  for (const server of servers) {
    for (const { name, description = "", inputSchema } of server.tools) {
      const full = `mcp__${server.name}__${name}`.replace(/[^\w-]/g, "_");
      const fits = full.length <= NAME_LIMIT && !Object.hasOwn(tools, full);
      tools[fits ? full : `${full.slice(0, NAME_LIMIT - 6)}_${Object.keys(tools).length}`] = {
        description,
        // OpenAI refuses an object's schema that lacks `properties`.
        inputSchema: jsonSchema({ properties: {}, ...inputSchema } as Parameters<typeof jsonSchema>[0]),
        run: async ({ context }, input) =>
          shorten(resultText(await useLentTool(server, name, Object(input), context.signal))),
      };
    }
  }
  return tools;
}

/** What to tell the model. A tool that fails does not fail the step: the model may find another way. */
export async function useTool(call: Call, tools: Tools, name: string, input: unknown): Promise<string> {
  try {
    // A vendor refuses a request that holds half a character, as a cut may leave.
    const result = (await tools[name]?.run(call, input))?.toWellFormed() || "[nothing]";
    recordToolResult(call, result);
    return result;
  } catch (error) {
    if (error instanceof Refusal) recordRefusal(call, name, error.message);
    else recordToolResult(call, `Error: ${messageOf(error)}`);
    return `Error: ${messageOf(error)}`;
  }
}

/** A confined step's files are read and written from inside, where a link cannot lead out and hidden files are hidden. */
async function readRegularFile({ context }: Call, path: string): Promise<Buffer> {
  const stats = statSync(path, { throwIfNoEntry: !context.inside });
  if (stats?.isFile() === false) throw new Error("not a regular file");
  if (stats && stats.size > FILE_LIMIT) throw new Error("the file is larger than 64 MiB");
  return context.inside ? context.inside.readFile(path) : readFileSync(path);
}

async function writeRegularFile({ context }: Call, path: string, bytes: Buffer): Promise<void> {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) throw new Error("not a regular file");
  if (context.inside) return context.inside.writeFile(path, bytes);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
}

/** Runs `find` or `grep`, which follow no link that they meet, and shows paths as relative to the workspace. */
async function look(call: Call, script: string, path: string, pattern: string): Promise<string> {
  const { stdout, stderr } = await bash(call, script, [confine(call, path, "read"), pattern]);
  return shorten((stdout + stderr).replaceAll(`${confine(call, ".", "read")}/`, ""));
}

function bash({ context, env }: Call, script: string, args: string[] = []) {
  return context.spawn({ script, args, cwd: context.cwd, env, signal: context.signal });
}

function shorten(text: string): string {
  if (text.length <= RESULT_LIMIT) return text;
  const half = RESULT_LIMIT / 2;
  return `${text.slice(0, half)}\n[${text.length - RESULT_LIMIT} characters left out]\n${text.slice(-half)}`;
}
