// The CLI on a real pseudo-terminal, which util-linux's `script` provides.
import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";
import { tool } from "./tools.js";

/** `type(prompt, keys)` waits for new text on the screen, or a pattern, then presses the keys. */
export function terminal(repo, command, { columns = 80, env = {} } = {}) {
  const line = `'${tool("stty")}' cols ${columns} rows 40; exec baton ${command}`;
  const child = spawn(tool("script"), ["--quiet", "--return", "--command", line, "/dev/null"], {
    cwd: repo.dir,
    env: { ...repo.env, TERM: "xterm-256color", SHELL: "/bin/sh", ...env },
  });
  let raw = "";
  let read = 0;
  const screen = () => stripVTControlCharacters(raw).replaceAll("\r\n", "\n");
  child.stdout.setEncoding("utf8").on("data", (text) => {
    raw += text;
  });
  const done = new Promise((resolve) => child.on("close", (code) => resolve({ code, raw, screen: screen() })));
  onTestFinished(async () => {
    child.kill();
    await done;
  });
  const type = async (prompt, keys) => {
    const shows = (text) => (typeof prompt === "string" ? text.includes(prompt) : prompt.test(text));
    while (!shows(screen().slice(read))) {
      const more = new Promise((resolve) => child.stdout.once("data", () => resolve(undefined)));
      if (await Promise.race([more, done])) throw new Error(`ended without showing "${prompt}":\n${screen()}`);
    }
    read = screen().length;
    child.stdin.write(keys);
  };
  return { type, done };
}
