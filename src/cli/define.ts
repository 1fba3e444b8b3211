import type { Command, OptionValues } from "commander";
import { writeJson } from "../base/json.js";
import { plainMasks } from "../base/secrets/masks.js";

export const EXIT = { done: 0, failed: 1, usage: 2, waiting: 3, cancelled: 130 } as const;

export interface CommonOptions {
  json?: boolean;
  yes?: boolean;
}

/** What a command comes to. It is printed in one place, so `--json` always gives exactly one document. */
export interface Reply {
  json: unknown;
  /** For stdout, without `--json`. */
  text: string;
  exitCode?: number;
}

export type Handler<Options> = (args: string[], options: Options & CommonOptions) => Promise<Reply> | Reply;

export interface Definition<Options> {
  /** The name and arguments: `run <workflow> [inputs_json]`. */
  usage: string;
  summary: string;
  /** Flags and their help. A flag whose value ends in `...` may be repeated, and gives a list. */
  options?: Record<string, string>;
  examples: string[];
  /** Imports the handler, so that a command loads only its own code. */
  load: () => Promise<Handler<Options>>;
}

export function define<Options extends OptionValues>(parent: Command, definition: Definition<Options>): Command {
  const command = parent.command(definition.usage).description(definition.summary);
  for (const [flags, help] of Object.entries(definition.options ?? {})) {
    if (!flags.endsWith("...")) command.option(flags, help);
    else command.option(flags.slice(0, -3), help, (value, earlier: string[] = []) => [...earlier, value]);
  }
  return command
    .option("--json", "print one JSON document")
    .option("-y, --yes", "go ahead without asking")
    .showHelpAfterError(`For example: ${definition.examples[0]}\nAdd --help to see the usage.`)
    .addHelpText("after", `\nExamples:\n${definition.examples.map((example) => `  ${example}`).join("\n")}`)
    .action(async () => {
      const options = command.opts<Options & CommonOptions>();
      if (options.sandbox === false) process.env.BATON_SANDBOX = "off";
      const handler = await definition.load();
      const reply = await handler(command.args, options);
      const printed = options.json ? writeJson(reply.json, 2) : reply.text;
      if (printed !== "") process.stdout.write(`${plainMasks(printed)}\n`);
      process.exitCode = reply.exitCode ?? EXIT.done;
    });
}
