name: auto-monitor
version: "1.0"
description: Probe addresses, and say what went down or came back since the last run. A run fails while any is down
tags: [task, monitor, uptime, health, 监控, 巡检, 告警]
trigger:
  - command: [/monitor, /巡检]
  - schedule: "17 * * * *"

inputs:
  - {name: monitor_urls, description: The addresses to probe, type: list}
  - {name: monitor_text, description: Text that each healthy answer holds, required: false}
  - {name: monitor_wait, description: Seconds to keep trying before an address counts as down, type: number, default: 15}

error_handling: {notify: true}

steps:
  - id: probe
    uses: parts/probe
    with: {urls: "{{monitor_urls}}", expected_text: "{{monitor_text}}", patience: "{{monitor_wait}}"}

  # What is down is kept in the message of a commit at refs/baton/monitor. A runner keeps nothing, so there it is pushed.
  - id: compare
    name: Compare with the last run
    depends_on: [probe]
    permissions: {contents: write}
    output: json
    env: {RESULTS: "{{probe.output.results}}"}
    command: |
      node --input-type=module - <<'JS'
      import { execFileSync } from "node:child_process";
      const REF = "refs/baton/monitor";
      const identity = ["-c", "user.name=Baton", "-c", "user.email=baton@localhost"];
      const git = (...args) => execFileSync("git", [...identity, ...args], { encoding: "utf8", input: "" }).trim();
      const onRunner = process.env.GITHUB_ACTIONS === "true";

      if (onRunner && git("ls-remote", "origin", REF)) git("fetch", "-q", "origin", `+${REF}:${REF}`);
      const last = git("for-each-ref", "--format=%(objectname)", REF);
      const state = last ? JSON.parse(git("log", "-1", "--format=%B", last)) : { format: 1, down: {} };
      if (state.format !== 1) {
        console.error(`${REF} was written by a newer auto-monitor. Upgrade Baton.`);
        process.exit(1);
      }

      const [outages, recoveries, lasting] = [[], [], []];
      for (const { url, up, fault } of JSON.parse(process.env.RESULTS)) {
        const since = state.down[url];
        if (up && since) {
          recoveries.push(`${url} is up again. It was first seen down at ${since}.`);
          delete state.down[url];
        } else if (!up && since) {
          lasting.push(`${url} is still down: ${fault}. It was first seen down at ${since}.`);
        } else if (!up) {
          outages.push(`${url} is down: ${fault}.`);
          state.down[url] = new Date().toISOString().replace(/\.\d+/, "");
        }
      }
      const changes = [...outages, ...recoveries].join(" ");
      if (changes) {
        const commit = git("commit-tree", "--no-gpg-sign", git("mktree"), ...(last ? ["-p", last] : []), "-m", JSON.stringify(state));
        if (onRunner) git("push", "-q", "--no-verify", "origin", `${commit}:${REF}`);
        git("update-ref", REF, commit, last);
      }
      console.log(JSON.stringify({ changes, news: [...outages, ...lasting, ...recoveries].join(" "), down: outages.length + lasting.length }));
      JS

  - id: report
    type: gate
    depends_on: [compare]
    when: compare.output.news
    command: |
      printf '%s\n' {{compare.output.news}}
      [ {{compare.output.down}} = 0 ]

outputs:
  - {name: changes, value: "{{compare.output.changes}}"}
