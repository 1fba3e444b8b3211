// A confined step's variables.
import type { Environment } from "../../base/process-spec.js";
import { holdsCredential, withoutUserInAddresses } from "../../base/secrets/credentials.js";
import { looksSecret } from "../../base/secrets/names.js";

/** Inside the sandbox, where no other program has a port yet. */
export const PROXY_PORT = 21128;

/** These point at a folder, a socket or a setting that the sandbox does not have. */
const LEFT_OUTSIDE =
  /^(XDG_.*|GIT_CONFIG.*|(CARGO|GRADLE_USER|CODEX|GNUPG)_?HOME|CLAUDE_CONFIG_DIR|PIP_CONFIG_FILE|npm_config_(userconfig|cache|(https?_)?proxy|noproxy)|GO(PATH|CACHE|MODCACHE)|SSH_.*|DBUS_.*|(WAYLAND_)?DISPLAY|ALL_PROXY|TE?MP)$/i;

/** A runner obeys what is written to these files. */
const RUNNER_FILES = ["GITHUB_ENV", "GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STATE", "GITHUB_STEP_SUMMARY"];

function isSecret(name: string, value = ""): boolean {
  return looksSecret(name) || holdsCredential(withoutUserInAddresses(value));
}

/** What a confined step gets of the machine's variables. */
export function sharedVariables(env: Environment): Environment {
  return Object.fromEntries(
    Object.entries(env)
      .filter(([name, value]) => !isSecret(name, value) && !LEFT_OUTSIDE.test(name))
      .map(([name, value]) => [name, value && withoutUserInAddresses(value)]),
  );
}

/** The names that it does not get, or gets less a password. */
export function withheldVariables(env: Environment): string[] {
  const holdsPassword = (value = "") => withoutUserInAddresses(value) !== value;
  return Object.keys(env).filter((name) => isSecret(name, env[name]) || holdsPassword(env[name]));
}

/** These beat any other value. */
export function sandboxVariables(home: string, env: Environment): Environment {
  const proxy = `http://127.0.0.1:${PROXY_PORT}`;
  const direct = "localhost,127.0.0.1,::1";
  return {
    HOME: home,
    TMPDIR: "/tmp",
    ...(env.RUNNER_TEMP && { RUNNER_TEMP: "/tmp" }),
    ...Object.fromEntries(RUNNER_FILES.filter((name) => env[name]).map((name) => [name, "/dev/null"])),
    ...{ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: direct },
    ...{ http_proxy: proxy, https_proxy: proxy, no_proxy: direct },
    // Yarn 2 and later read only their own.
    ...{ YARN_HTTP_PROXY: proxy, YARN_HTTPS_PROXY: proxy },
    NODE_USE_ENV_PROXY: "1",
    // For root, tar would try to give files away, and cannot.
    ...(process.getuid?.() === 0 && { TAR_OPTIONS: "--no-same-owner" }),
  };
}
