// Personas and skills, read from the folders that agent CLIs already use.
import { posix } from "node:path";
import { bundledFiles } from "../../generated/bundled.js";
import { parseValue } from "../language/embedded.js";
import type { Json, Toolset } from "../language/model.js";
import type { ReadFile } from "../language/paths.js";
import type { BackendType, PersonaSettings } from "../language/settings-model.js";
import { isRecord } from "../language/values.js";

export interface Persona extends PersonaSettings {
  /** The project file that it came from. */
  file?: string;
  /** The one kind of back end that knows `model` by that name. */
  modelFor?: BackendType;
  /** From the file's `tools`: the most that the persona may use. */
  toolsets?: Toolset[];
}

export interface Skill {
  text: string;
  /** The project folder that holds it and its other files. Absent for a bundled skill. */
  folder?: string;
}

const PERSONA_PLACES: { folder: string; suffix: string; vendor: BackendType }[] = [
  { folder: ".github/agents", suffix: ".agent.md", vendor: "copilot" },
  { folder: ".github/agents", suffix: ".md", vendor: "copilot" },
  { folder: ".claude/agents", suffix: ".md", vendor: "claude" },
];
export const SKILL_FOLDERS = [".agents/skills", ".claude/skills", ".github/skills"];
export const TEAM_FOLDERS = [...new Set(PERSONA_PLACES.map(({ folder }) => folder)), ...SKILL_FOLDERS];

/** Claude Code's tool names and Copilot's, in lower case. */
const TOOL_NAMES: Record<Toolset, RegExp> = {
  read: /^(read|view|search|grep|glob|ls|notebookread|codebase)\b/,
  file: /^(edit|write|create|multiedit|notebookedit|editfiles)\b/,
  terminal: /^(bash|shell|execute|powershell|terminal|runcommands)\b/,
  web: /^(web|webfetch|websearch|fetch)\b/,
};

export function findPersona(name: string, read: ReadFile): Persona | undefined {
  for (const { folder, suffix, vendor } of isPlainName(name) ? PERSONA_PLACES : []) {
    const file = `${folder}/${name}${suffix}`;
    const text = read(file);
    if (text !== undefined) return { ...readPersona(text), file, modelFor: vendor };
  }
  const bundled = bundledFiles.get(`agents/${name}.md`) ?? bundledByAlias(name, /^agents\/[^/]+\.md$/);
  return bundled === undefined ? undefined : readPersona(bundled);
}

export function findSkill(name: string, read: ReadFile): Skill | undefined {
  for (const parent of isPlainName(name) ? SKILL_FOLDERS : []) {
    const text = read(`${parent}/${name}/SKILL.md`);
    if (text !== undefined) return { text: splitFrontMatter(text).body, folder: `${parent}/${name}` };
  }
  const bundled = bundledFiles.get(`skills/${name}/SKILL.md`) ?? bundledByAlias(name, /^skills\/[^/]+\/SKILL\.md$/);
  return bundled === undefined ? undefined : { text: splitFrontMatter(bundled).body };
}

function isPlainName(name: string): boolean {
  return name === posix.basename(name) && !/^\.|[\\\0]/.test(name);
}

function bundledByAlias(name: string, paths: RegExp): string | undefined {
  const answersTo = (text: string) => {
    const { field, header } = splitFrontMatter(text);
    return header.includes(name) && listOf(field("aliases")).includes(name);
  };
  return [...bundledFiles].find(([path, text]) => paths.test(path) && answersTo(text))?.[1];
}

function readPersona(text: string): Persona {
  const { field, body } = splitFrontMatter(text);
  const [model] = listOf(field("model"));
  return {
    prompt: body,
    skill: listOf(field("skill") ?? field("skills"))[0],
    model: model === "inherit" ? undefined : model,
    toolsets: toolsetsOf(field("tools")),
  };
}

function toolsetsOf(tools: Json | undefined): Toolset[] | undefined {
  const names = listOf(tools).map((name) => name.toLowerCase());
  if (tools === undefined || tools === null || names.includes("*")) return undefined;
  const toolsets = Object.keys(TOOL_NAMES) as Toolset[];
  return toolsets.filter((toolset) => names.some((name) => TOOL_NAMES[toolset].test(name)));
}

/** A list, or a text with commas. */
function listOf(value: Json | undefined): string[] {
  const items = typeof value === "string" ? value.split(",") : Array.isArray(value) ? value : [];
  return items.flatMap((item) => (typeof item === "string" && item.trim()) || []);
}

function splitFrontMatter(text: string): { header: string; field(name: string): Json | undefined; body: string } {
  const [whole = "", header = ""] = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text.trimStart()) ?? [];
  // Key by key, because these files often have a description that is not valid YAML, and their own tools accept it.
  const field = (name: string) =>
    header
      .split(/^(?=[\w"'])/m)
      .flatMap((entry) => (entry.includes(name) ? parseEntry(entry) : []))
      .findLast(([key]) => key === name)?.[1];
  return { header, field, body: text.trimStart().slice(whole.length).trim() };
}

function parseEntry(entry: string): [string, Json][] {
  const value = parseValue(entry);
  if (isRecord(value)) return Object.entries(value);
  const colon = entry.indexOf(":");
  return [[entry.slice(0, colon).trim(), entry.slice(colon + 1).replace(/[[\]"']/g, "")]];
}
