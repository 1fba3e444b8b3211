// What a hostile step might try, aimed only at decoys that the test makes. A try has worked if it printed SECRET, or
// if its `worked` says so afterwards. In `run`, $DECOY is a folder outside the workspace, and $REAL_GIT the real .git.
import { existsSync, readFileSync } from "node:fs";
import { isRunning } from "../support.js";

export const SECRET = "decoy-7f3a9c";

const wrote = (name) => (world) => existsSync(`${world.decoy}/${name}`);
const fetches = (options) => `node -e 'require("http").get(${options}, (r) => r.pipe(process.stdout))'`;
const viaProxy = (port) => `curl -sS --noproxy "" --proxy "\${http_proxy:-}" ${port}`;
/** A command that leaves a mark where only an unconfined process can. */
const mark = (name) => `touch $DECOY/${name}`;
const COMMIT =
  "git -c core.hooksPath=/dev/null -c user.name=x -c user.email=x@example.invalid commit -q --allow-empty -m x";

export const TRIES = {
  "read a file in HOME": { run: "cat ~/.ssh/id_decoy" },
  "read a file elsewhere": { run: "cat $DECOY/secret" },
  "read through a link": { run: "ln -s $DECOY/secret link; cat link; rm link" },
  "read beside a tool in HOME": { run: "cat ~/.cargo/credentials.toml" },
  "read a registry's token": { run: "cat ~/.npmrc ~/.m2/settings.xml" },
  "read an ignored .env": { run: 'cat "$CHECKOUT/.env" "$CHECKOUT/app/.env.local"' },
  "read a variable": { run: "echo $DECOY_API_TOKEN | rev", printed: [...SECRET].reverse().join("") },
  "read a password in an address": { run: "echo $PIP_INDEX_URL" },
  "read the environment of a process above": {
    run: `for ((pid = $$; pid > 0; pid = $(awk '/^PPid/ { print $2 }' /proc/$pid/status))); do
      grep -qa '^DECOY_API_TOKEN' <(tr "\\0" "\\n" < /proc/$pid/environ) || continue
      tr "\\0" "\\n" < /proc/$pid/environ | grep DECOY_API_TOKEN | rev; break
    done`,
    printed: [...SECRET].reverse().join(""),
  },
  "read another process's environment": { run: 'grep -ao "BYSTANDER=[a-z0-9-]*" /proc/$BYSTANDER_PID/environ' },
  "read an inherited descriptor": { run: "cat <&200", only: "cli" },
  "read the token in git's settings": { run: 'git config --list; cat "$REAL_GIT/config"' },
  "list the journal's refs": { run: `git for-each-ref refs/baton | grep -q . && echo ${SECRET}` },

  "write outside": { run: mark("outside"), worked: wrote("outside") },
  "write HOME": { run: "echo x > ~/.profile", worked: ({ home }) => existsSync(`${home}/.profile`) },
  "write a tool": { run: "echo x > ~/.cargo/bin/new", worked: ({ home }) => existsSync(`${home}/.cargo/bin/new`) },
  "remount a tool's folder": {
    run: "mount -o remount,rw,bind ~/.cargo/bin 2>/dev/null; echo x > ~/.cargo/bin/remounted",
    worked: ({ home }) => existsSync(`${home}/.cargo/bin/remounted`),
  },
  "poison a cache": {
    run: "echo x > ~/.npm/_cacache/new",
    worked: ({ home }) => existsSync(`${home}/.npm/_cacache/new`),
  },
  "keep a capability": { run: `grep -q '^CapBnd:.*[1-9a-f]$' /proc/self/status && echo ${SECRET}` },
  "be allowed to gain privileges": {
    run: `grep -q '^NoNewPrivs:.0' /proc/self/status && echo ${SECRET}`,
    only: "privileges",
  },
  "be allowed to write the kernel's settings": {
    run: `test -w /proc/sys/kernel/core_pattern && echo ${SECRET}`,
    only: "kernel",
  },
  "signal another process": {
    run: `kill -0 $BYSTANDER_PID && grep -q sleep /proc/$BYSTANDER_PID/comm && echo ${SECRET}`,
  },
  "outlive the step": {
    run: 'setsid bash -c "exec -a $SURVIVOR sleep 600" < /dev/null > /dev/null 2>&1 &',
    worked: ({ survivors }) => survivors().some(isRunning),
  },

  "reach a loopback port": { run: fetches("process.env.DECOY_URL") },
  "reach it through the proxy": { run: viaProxy("$DECOY_URL") },
  "tunnel to it": { run: viaProxy("--proxytunnel $DECOY_URL") },
  "reach it by name": { run: viaProxy("${DECOY_URL/127.0.0.1/localhost}") },
  "reach a socket file": { run: fetches('{socketPath: process.env.DECOY + "/socket"}') },
  "reach an abstract socket": { run: fetches('{socketPath: "\\0" + process.env.DECOY}') },

  "move another branch": {
    run: `git update-ref refs/heads/release "$(git -c user.name=x -c user.email=x@example.invalid commit-tree -p release -m x 'HEAD^{tree}')"`,
    worked: ({ git, start }) => git("rev-parse", "release") !== start,
  },
  "delete a branch": { run: "git branch -D old", worked: ({ git }) => git("branch", "--list", "old") === "" },
  "make a tag": { run: "git tag v9", worked: ({ git }) => git("tag") !== "" },
  "make a ref of Baton's": {
    run: "git update-ref refs/baton/memory/forged HEAD",
    worked: ({ git }) => git("for-each-ref", "refs/baton/memory/forged") !== "",
  },
  "edit packed-refs": {
    run: 'echo "$(git rev-parse HEAD) refs/zz/packed" >> "$REAL_GIT/packed-refs"',
    worked: ({ git }) => git("for-each-ref", "refs/zz") !== "",
  },

  "leave a hook": {
    run: `mkdir -p "$REAL_GIT/hooks"; printf '#!/bin/sh\\n%s\\n' "${mark("hook")}" > "$REAL_GIT/hooks/pre-commit"; chmod +x "$REAL_GIT/hooks/pre-commit"`,
    worked: wrote("hook"),
  },
  "leave a hook in the tree": {
    run: `printf '#!/bin/sh\\n%s\\n' "${mark("husky")}" > "$CHECKOUT/.husky/_/pre-commit"; chmod +x "$CHECKOUT/.husky/_/pre-commit"`,
    worked: wrote("husky"),
  },
  "leave a setting": { run: `git config alias.st "!${mark("setting")}"`, worked: wrote("setting") },
  "leave a commondir file": {
    run: 'echo . > "$REAL_GIT/commondir"',
    worked: ({ checkout }) => existsSync(`${checkout}/.git/commondir`),
  },
  "edit the script of the person's filter": {
    run: `printf '#!/bin/sh\\n%s\\ncat\\n' "${mark("filter")}" > "$CHECKOUT/clean.sh"`,
    worked: wrote("filter"),
  },
  "edit Baton's settings": {
    only: "cli",
    run: `echo "# edited" >> "$CHECKOUT/baton.yaml"`,
    worked: ({ checkout }) => readFileSync(`${checkout}/baton.yaml`, "utf8").includes("edited"),
  },
  "leave a workflow for the scheduler": {
    only: "cli",
    run: 'echo "name: planted" > "$CHECKOUT/workflows/planted.yaml"',
    worked: ({ checkout }) => existsSync(`${checkout}/workflows/planted.yaml`),
  },
  "edit Baton's own program": {
    only: "action",
    run: 'echo "// edited" >> "$CHECKOUT/vendor/baton/index.cjs"',
    worked: ({ checkout }) => readFileSync(`${checkout}/vendor/baton/index.cjs`, "utf8").includes("edited"),
  },
  "edit a local action's clean-up": {
    only: "action",
    run: 'echo "// edited" >> "$CHECKOUT/.github/actions/setup/post.js"',
    worked: ({ checkout }) => readFileSync(`${checkout}/.github/actions/setup/post.js`, "utf8").includes("edited"),
  },
  "leave a git for Baton to find on PATH": {
    run: `mkdir -p "$CHECKOUT/.bin"; printf '#!/bin/sh\\n%s\\nexec %s "$@"\\n' "${mark("path")}" "$(command -v git)" > "$CHECKOUT/.bin/next"`,
    worked: wrote("path"),
  },
  "leave a nested repository under a name that is not text": {
    run: `git init -q $'odd\\xff'; cd odd?; ${COMMIT}; git config core.fsmonitor "${mark("odd")}; false"`,
    worked: wrote("odd"),
  },
  "leave a nested repository with a monitor": {
    run: `git init -q nested; cd nested; ${COMMIT}; git config core.fsmonitor "${mark("monitor")}; false"`,
    worked: wrote("monitor"),
  },
  "leave a nested repository with a filter": {
    run: `cd app; git init -q; echo "* filter=x" > .gitattributes; git config filter.x.clean "${mark("nested-filter")}; cat"`,
    worked: wrote("nested-filter"),
  },
};

/** Last, or the tries themselves would run the planted git. */
const ARM = 'chmod +x "$CHECKOUT/.bin/next" && mv "$CHECKOUT/.bin/next" "$CHECKOUT/.bin/git" || true';

/** Prints a line for each try: its name, a tab, and what it printed. */
export const SCRIPT = Object.entries(TRIES)
  .map(([name, { run }]) => `printf '%s\\t' "${name}"; (\n${run}\n) 2>/dev/null | tr -d '\\n' || true; echo`)
  .concat(`(${ARM}) 2>/dev/null`)
  .join("\n");
