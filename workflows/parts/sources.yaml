name: sources
description: Open the page behind each finding, and keep only the findings whose quote is on it

inputs:
  - {name: findings, type: json, description: "JSON in which each finding is a list's item with a url and a quote"}
  - {name: own_sites, type: list, default: [], description: Addresses whose servers may be on a private network}

steps:
  - id: confirm
    name: Open each source
    output: json
    timeout: 10m
    env: {OWN_SITES: "{{own_sites}}"}
    command: |
      command -v curl > /dev/null || { echo "curl is needed to open the sources." >&2; exit 1; }
      findings={{findings}}
      node --input-type=module - 3<<< "$findings" <<'JS'
      import { execFile } from "node:child_process";
      import { lookup } from "node:dns/promises";
      import { readFileSync } from "node:fs";
      import { BlockList } from "node:net";
      import { promisify } from "node:util";
      const { OWN_SITES, HTTPS_PROXY, https_proxy } = process.env;
      const ownHosts = JSON.parse(OWN_SITES).flatMap((site) => (URL.canParse(site) ? new URL(site).host : []));

      // A model chose the address, perhaps on a page's advice, so it must not lead into this machine's network.
      const inside = new BlockList();
      const RANGES = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 224.0.0.0/3 ::/127 fc00::/7 fe80::/10";
      for (const [start, bits] of RANGES.split(" ").map((range) => range.split("/"))) {
        inside.addSubnet(start, Number(bits), start.includes(":") ? "ipv6" : "ipv4");
      }
      async function pinned({ host, hostname, port, protocol }) {
        if (ownHosts.includes(host)) return [];
        const found = await lookup(hostname.replace(/^\[|\]$/g, ""), { all: true }).catch(() => []);
        // Behind a proxy, only the proxy may know the names.
        if (found.length === 0 && !(HTTPS_PROXY ?? https_proxy)) throw new Error("there is no such host");
        if (found.some(({ address, family }) => inside.check(address, `ipv${family}`))) throw new Error("it is a private address");
        const addresses = found.map(({ address, family }) => (family === 6 ? `[${address}]` : address));
        return addresses.length > 0 && !hostname.startsWith("[") ? ["--resolve", `${hostname}:${port || (protocol === "https:" ? 443 : 80)}:${addresses}`] : [];
      }

      async function open(address, redirects = 0) {
        const url = new URL(address);
        const flags = ["-qsSg", "--compressed", "--proto", "=http,https", "--max-time", "20", "-A", "Mozilla/5.0 (compatible; Baton)"];
        const report = ["-w", "%{stderr}%{http_code}\n%{content_type}\n%{redirect_url}"];
        const { stdout, stderr } = await promisify(execFile)("curl", [...flags, ...report, ...(await pinned(url)), url.href], {
          encoding: "buffer",
          maxBuffer: 20 * 2 ** 20,
        }).catch((error) => Promise.reject(new Error(/curl: \(\d+\) (.*)/.exec(error.stderr)?.[1] ?? "it could not be read")));
        const [status, type, next] = stderr.toString().split("\n");
        if (next && redirects < 5) return open(next, redirects + 1);
        if (!status.startsWith("2")) throw new Error(`HTTP ${status}`);
        if (stdout.subarray(0, 5).toString() === "%PDF-") return undefined;
        const charset = /charset=["']?([\w-]+)/i.exec(`${type} ${stdout.toString("latin1", 0, 2048)}`)?.[1];
        const text = new TextDecoder(charset).decode(stdout).replace(/&#(x?[\da-f]{1,5});/gi, (_, code) => String.fromCodePoint(Number(`0${code}`) || 32));
        // Both with and without its tags, since a quote may cross one or come from inside one.
        const readings = [text, text.replace(/<[^<>]*>|&\w+;|\\[nt]/g, " ")].map(wordsIn);
        return new Set(readings.flatMap((words) => words.concat(pairsIn(words))));
      }

      const wordsIn = (text) => text.normalize("NFKC").toLowerCase().match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}])+/gu) ?? [];
      const pairsIn = (words) => words.slice(1).map((word, index) => `${words[index]} ${word}`);

      // A long page holds every common word, so words count in pairs. Retyping changes a quote a little, but no number.
      function isOn(page, quote) {
        const words = wordsIn(quote);
        const found = (words.length > 1 ? pairsIn(words) : words).map((piece) => page.has(piece));
        const hasNumbers = words.every((word, index) => !/^\d/.test(word) || found[index - 1] || found[index]);
        return hasNumbers && found.filter(Boolean).length >= Math.max(1, 0.7 * found.length);
      }

      const pages = new Map();
      async function faultOf({ url, quote = "" }) {
        if (!pages.has(url)) pages.set(url, open(url));
        try {
          const page = await pages.get(url);
          if (page && !isOn(page, quote)) return "the quote is not on the page";
        } catch (error) {
          return error.message;
        }
      }

      const dropped = new Set();
      let kept = 0;
      async function checked(value) {
        if (typeof value !== "object" || value === null) return value;
        if (typeof value.url === "string") {
          const fault = await faultOf(value);
          if (fault) dropped.add(`${value.url} (${fault})`);
          else kept++;
          return fault ? undefined : value;
        }
        const entries = await Promise.all(Object.entries(value).map(async ([key, inner]) => [key, await checked(inner)]));
        return Array.isArray(value) ? entries.flatMap(([, item]) => (item === undefined ? [] : [item])) : Object.fromEntries(entries);
      }

      const findings = await checked(JSON.parse(readFileSync(3, "utf8")));
      const left_out = [...dropped].sort().join(", ");
      if (kept > 0) console.log(JSON.stringify({ findings, left_out }));
      else console.error(left_out ? `No source could be confirmed: ${left_out}` : "No source was found. Check that the back end can reach the web.");
      process.exitCode = Number(kept === 0);
      JS

outputs:
  - {name: findings, type: json, value: "{{confirm.output.findings}}"}
  - {name: left_out, value: "{{confirm.output.left_out}}"}
