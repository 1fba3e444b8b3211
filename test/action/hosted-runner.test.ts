// Scripts stand in for sudo, apt-get and sysctl. They only take notes: nothing is installed, and no setting changes.
import { expect, test } from "vitest";
import { checkout, runAction } from "../support/github/job.ts";
import { startTeam } from "../support/github/team.ts";
import { Folder } from "../support/scratch.ts";

const INSTALL = "apt-get install --yes --no-install-recommends bubblewrap";
const CLEAR = "sysctl -w kernel.apparmor_restrict_unprivileged_userns=0";
const noting = (rest) => `#!/bin/sh\necho "\${0##*/} $*$INPUT_TOKEN" >> "$HOME/ran"\n${rest}\n`;

test.runIf(process.platform === "linux")(
  "only a hosted runner is set up, and only for a job that needs it",
  async () => {
    const workflow = (name, more) => `name: ${name}\ndescription: A test\nsteps: [{id: a, command: "true"${more}}]\n`;
    const files = {
      "workflows/boxed.yaml": workflow("boxed", ", sandbox: true"),
      "workflows/plain.yaml": workflow("plain", ""),
    };
    const { repo } = await startTeam(files, { compile: false });
    const job = async (name, runner, programs) => {
      const workspace = checkout(repo, { ref: "refs/heads/main", sha: repo.sha() });
      const home = new Folder(workspace.env.HOME, {}).write({ ran: "" });
      new Folder(workspace.env.PATH, {}).write({
        sudo: '#!/bin/sh\n[ "$1" = --non-interactive ] && shift && AS_ROOT=1 exec "$@"\n',
        "apt-get": noting('[ -n "$AS_ROOT" ]'),
        sysctl: `#!/bin/sh\n[ "$1" = -n ] && echo 1 && exit\n${noting('[ -n "$AS_ROOT" ]')}`,
        ...programs,
      });
      const env = { RUNNER_ENVIRONMENT: runner, BATON_SANDBOX: "" };
      const { log } = await runAction(repo, { workspace, env, inputs: { workflow: name } });
      return { log, ran: home.read("ran").split("\n").filter(Boolean) };
    };

    const hosted = await job("boxed", "github-hosted");
    expect(hosted.ran).toEqual([INSTALL, CLEAR]);
    expect(hosted.log).not.toContain("Could not");
    expect((await job("plain", "github-hosted")).ran).toEqual([]);
    const own = await job("boxed", "self-hosted");
    expect([own.ran, own.log]).toEqual([[], expect.stringContaining("needs a sandbox")]);

    const offline = await job("boxed", "github-hosted", { "apt-get": noting("echo no mirror >&2; exit 100") });
    expect(offline.ran).toEqual([INSTALL, "apt-get update", INSTALL, CLEAR]);
    expect(offline.log).toMatch(/Could not install bubblewrap: no mirror.*needs a sandbox/s);
  },
);
