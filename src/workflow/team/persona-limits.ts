// What a persona file's `tools`, `disallowedTools` and `model` mean for Baton's toolsets and back ends.
import type { Toolset } from "../language/model.js";
import type { BackendType } from "../language/settings-model.js";
import { DEFAULT_TOOLSETS } from "../step-types/model.js";

/** The names of Claude Code, Copilot and VS Code, in lower case and without `_` or `-`. */
const TOOL_NAMES: Record<Exclude<Toolset, "github">, RegExp> = {
  read: /^(read(files?)?|view(image)?|search(results|files)?|grep(search)?|rg|glob|ls|list(dir|directory|files)|notebookread|codebase(search)?|(file|text|semantic)search|usages|problems|geterrors|changes|findtestfiles|filesystem)$/,
  file: /^((edit|write|create)(files?|directory|notebook)?|multiedit|notebookedit|new|applypatch|strreplace(editor)?|(multi)?replacestringinfile|inserteditintofile|rename)$/,
  terminal:
    /^(bash(output)?|kill(bash|shell)|shell|execute|powershell|terminal(command)?|run(commands?|interminal|tasks?|tests?|notebooks|terminalcommand|shellcommand)|getterminaloutput|createandruntask)$/,
  web: /^(web(fetch|search)?|fetch(webpage)?|githubrepo|opensimplebrowser|browser)$/,
};
/** These only plan, ask or look at an editor, so a step loses nothing by them. */
const WITHOUT_TOOLSET =
  /^(todos?|todo(read|write)|managetodolist|task(create|get|list|update)|think|(enter|exit)planmode|askuser(question)?|askquestions|vscode(api)?|extensions|terminal(lastcommand|selection)|testfailure|memory)$/;
/** Whatever these do, another tool of the same toolset does too, so denying one limits nothing. */
const MINOR = /^(grep|glob|ls|notebook(read|edit)|multiedit|bashoutput|kill(bash|shell))$/;

/** `Bash(git:*)` and `read/readFile` count as `Bash` and `read`. */
function baseName(tool: string): string {
  return tool.toLowerCase().replace(/[(/:].*|[#_ -]/gs, "");
}

function toolsetOf(tool: string): Toolset | undefined {
  return DEFAULT_TOOLSETS.find((toolset) => TOOL_NAMES[toolset].test(baseName(tool)));
}

export interface ToolRules {
  /** Absent if the file names none, which allows all. */
  allowed?: string[];
  denied: string[];
  /** Claude Code's `permissionMode: plan`. */
  onlyPlans: boolean;
}

/** The most that the persona may use. Nothing, if it has no limit. */
export function toolsetsWithin({ allowed, denied, onlyPlans }: ToolRules): Toolset[] | undefined {
  const barred = denied.flatMap((tool) =>
    tool === "*" ? DEFAULT_TOOLSETS : MINOR.test(baseName(tool)) ? [] : (toolsetOf(tool) ?? []),
  );
  if (onlyPlans) barred.push("file", "terminal");
  // `file` includes `read`.
  if (barred.includes("read")) barred.push("file");
  const given = allowed?.includes("*") ? undefined : allowed?.map(toolsetOf);
  if (!given && barred.length === 0) return undefined;
  return DEFAULT_TOOLSETS.filter((toolset) => (given?.includes(toolset) ?? true) && !barred.includes(toolset));
}

/** Where the toolsets differ from what the file says, each as the end of a sentence about the persona. */
export function toolWarnings(rules: ToolRules): string[] {
  const { allowed = [], denied } = rules;
  const isScoped = (tool: string) => /\((?!\*?\))/.test(tool) && toolsetOf(tool) !== undefined;
  const unknown = allowed.filter((tool) => tool !== "*" && !toolsetOf(tool) && !WITHOUT_TOOLSET.test(baseName(tool)));
  const [widened, narrowed] = [allowed.filter(isScoped), denied.filter(isScoped)];
  const left = toolsetsWithin(rules)?.length === 0 ? ", which leaves it with none" : "";
  return [
    unknown.length > 0 && `names tools that Baton cannot give it${left}: ${unknown.join(", ")}`,
    widened.length > 0 && `gets the whole toolset for ${widened.join(", ")}`,
    narrowed.length > 0 && `loses the whole toolset for ${narrowed.join(", ")}`,
  ].filter((warning) => warning !== false);
}

/** A model as its CLI names it: VS Code's "Claude Sonnet 4.5 (copilot)" is claude-sonnet-4.5. Nothing for an unknown label. */
export function modelNamedBy(label: string, vendor: BackendType): string | undefined {
  const name = label.replace(/\s*\((copilot|preview|internal|beta)\)/gi, "").trim();
  const isKnown = /^(claude|gpt|o\d|gemini|grok)[\w .-]*$/i.test(name);
  if (!isKnown) return /\s|^auto$/i.test(name) ? undefined : name;
  const id = name.toLowerCase().replace(/ +/g, "-");
  return vendor === "claude" && id.startsWith("claude") ? id.replaceAll(".", "-") : id;
}
