name: probe
description: Ask some addresses whether they are up

inputs:
  - {name: urls, type: list}
  - {name: expected_text, required: false, description: Text that a healthy answer holds}
  - {name: patience, type: number, description: Seconds to keep trying an address that is down}

steps:
  - id: ask
    name: Probe
    output: json
    env: {URLS: "{{urls}}", EXPECTED: "{{expected_text}}", PATIENCE: "{{patience}}"}
    command: |
      node --input-type=module - <<'JS'
      import { setTimeout as sleep } from "node:timers/promises";
      const { URLS, EXPECTED, PATIENCE } = process.env;
      const ADDRESS = /https?:\/\/[^\s，。]+/gi;
      const text = JSON.parse(URLS).join(" ").replace(/[,;](?=\s|https?:)/gi, " ");
      const urls = [...new Set(text.match(ADDRESS))];
      // Other words may stand between the addresses, but one that was meant as an address must not go unprobed.
      const mistyped = text.replace(ADDRESS, " ").match(/\S*(\/\/|\w\.[a-z]{2}|\d\.\d+\.\d+\.\d|[a-z]:\d|localhost)\S*/i);
      if (mistyped) {
        console.error(`${mistyped[0]} does not begin with http:// or https://.`);
        process.exit(1);
      }
      if (urls.length === 0) {
        console.error(`There is no http:// or https:// address in ${URLS}.`);
        process.exit(1);
      }

      async function faultOf(url) {
        try {
          const response = await fetch(url, { signal: AbortSignal.timeout(10_000) });
          if (!response.ok) return `HTTP ${response.status}`;
          if (EXPECTED && !(await response.text()).includes(EXPECTED)) return `the answer lacks "${EXPECTED}"`;
        } catch (error) {
          return error.name === "TimeoutError" ? "no answer in 10 s" : (error.cause?.code ?? error.cause?.message ?? error.message);
        }
      }

      async function probe(url) {
        const deadline = Date.now() + PATIENCE * 1000;
        for (;;) {
          const fault = await faultOf(url);
          if (!fault || Date.now() >= deadline) return { url, up: !fault, fault };
          await sleep(Math.min(3000, deadline - Date.now()));
        }
      }

      const results = await Promise.all(urls.map(probe));
      const summary = results.map(({ url, fault }) => `${url} is ${fault ? `down: ${fault}` : "up"}`).join("\n");
      // An unread body would keep the process alive.
      process.stdout.write(JSON.stringify({ up: results.every(({ up }) => up), summary, results }), () => process.exit());
      JS

outputs:
  - {name: up, type: json, value: "{{ask.output.up}}"}
  - {name: summary, value: "{{ask.output.summary}}"}
  - {name: results, type: json, value: "{{ask.output.results}}"}
