// Personas and skills, read from the folders that agent CLIs already use.
import { homedir } from "node:os";
import { join, posix } from "node:path";
import { bundledFiles } from "../../generated/bundled.js";
import { parseValue } from "../language/embedded.js";
import type { Json, Toolset } from "../language/model.js";
import type { ReadFile } from "../language/paths.js";
import type { BackendType, PersonaSettings } from "../language/settings-model.js";
import { isRecord } from "../language/values.js";
import type { Project } from "../project/project.js";
import { modelNamedBy, type ToolRules, toolsetsWithin, toolWarnings } from "./persona-limits.js";

export interface Persona extends PersonaSettings {
  /** The project file that it came from. */
  file?: string;
  /** The one kind of back end that knows `model` by that name. */
  modelFor?: BackendType;
  /** From the file's `tools` and `disallowedTools`: the most that the persona may use. */
  toolsets?: Toolset[];
}

export interface Skill {
  text: string;
  /** The project folder that holds it and its other files. Absent for a bundled skill. */
  folder?: string;
}

export type PersonaSource = Pick<Project, "read"> & Partial<Pick<Project, "list">>;

interface PersonaPlace {
  folder: string;
  vendor: BackendType;
}

const PERSONA_PLACES: PersonaPlace[] = [
  { folder: ".github/agents", vendor: "copilot" },
  { folder: ".claude/agents", vendor: "claude" },
];
/** In the person's home folder. */
const PERSONAL_PLACES: PersonaPlace[] = [
  { folder: ".copilot/agents", vendor: "copilot" },
  { folder: ".claude/agents", vendor: "claude" },
];
export const SKILL_FOLDERS = [".agents/skills", ".claude/skills", ".github/skills"];
export const TEAM_FOLDERS = [...PERSONA_PLACES.map(({ folder }) => folder), ...SKILL_FOLDERS];

export function findPersona(name: string, source: PersonaSource): Persona | undefined {
  const own = findFile(name, PERSONA_PLACES, source);
  if (own) return { ...readPersona(own.text), file: own.file, modelFor: own.vendor };
  const bundled = bundledFiles.get(`agents/${name}.md`) ?? bundledByAlias(name, /^agents\/[^/]+\.md$/);
  if (bundled !== undefined) return readPersona(bundled);
  const places = PERSONAL_PLACES.map((place) => ({ ...place, folder: join(homedir(), place.folder) }));
  const personal = findFile(name, places, source);
  return personal && { ...readPersona(personal.text), modelFor: personal.vendor };
}

/** A file of that name at the top of a folder; else one anywhere in it whose `name` is that, or whose file name is. */
function findFile(name: string, places: PersonaPlace[], { read, list }: PersonaSource) {
  const fileNames = isPlainName(name) ? [`${name}.agent.md`, `${name}.md`] : [];
  const at = (vendor: BackendType, file: string, text: string | undefined) =>
    text === undefined ? [] : [{ vendor, file, text }];
  for (const { folder, vendor } of places) {
    for (const file of fileNames.map((fileName) => `${folder}/${fileName}`)) {
      const [found] = at(vendor, file, read(file));
      if (found) return found;
    }
  }
  const all = places.flatMap(({ folder, vendor }) =>
    (list?.(folder) ?? []).flatMap((file) => (file.endsWith(".md") ? at(vendor, file, readable(read, file)) : [])),
  );
  const isNamed = (text: string) =>
    String(splitFrontMatter(text).field("name") ?? "")
      .trim()
      .toLowerCase() === name.toLowerCase();
  return all.find(({ text }) => isNamed(text)) ?? all.find(({ file }) => fileNames.includes(posix.basename(file)));
}

/** A broken file must not stop the search for another persona. */
function readable(read: ReadFile, file: string): string | undefined {
  try {
    return read(file);
  } catch {
    return undefined;
  }
}

/** What Baton cannot keep of a persona's file, each as the end of a sentence about the persona. */
export function personaWarnings({ file, model, modelFor }: Persona, read: ReadFile): string[] {
  const isUnknown = model !== undefined && modelFor && !modelNamedBy(model, modelFor) && !/^auto\b/i.test(model);
  return [
    ...(file ? toolWarnings(toolRulesIn(read(file) ?? "")) : []),
    ...(isUnknown ? [`names a model that Baton does not know, so the back end's own is used: ${model}`] : []),
  ];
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
    toolsets: toolsetsWithin(toolRulesIn(text)),
  };
}

function toolRulesIn(text: string): ToolRules {
  const { field } = splitFrontMatter(text);
  const tools = field("tools") ?? undefined;
  return {
    allowed: tools === undefined ? undefined : toolsIn(tools),
    denied: toolsIn(field("disallowedTools") ?? field("disallowed-tools")),
    onlyPlans: field("permissionMode") === "plan",
  };
}

/** Commas or spaces part the names in a text, but not inside `Bash(git add, git commit)`. */
function toolsIn(value: Json | undefined): string[] {
  if (isRecord(value)) return Object.keys(value).filter((name) => value[name] === true);
  return typeof value === "string" ? (value.match(/[^\s,()]+(\([^)]*\)?)?/g) ?? []) : listOf(value);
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
