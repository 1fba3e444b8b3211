// A confined step's own HOME.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { MAVEN_SETTINGS, type Registries } from "./registries.js";
import { PROXY_PORT } from "./variables.js";

export function fillHome(folder: string, { files }: Registries): void {
  const all = { ...files, [MAVEN_SETTINGS]: mavenSettings(files[MAVEN_SETTINGS]), ".gradle/gradle.properties": GRADLE };
  for (const [name, text] of Object.entries(all)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

// Java reads no proxy from the environment.
const PROTOCOLS = ["http", "https"];
const GRADLE = PROTOCOLS.map(
  (protocol) => `systemProp.${protocol}.proxyHost=127.0.0.1\nsystemProp.${protocol}.proxyPort=${PROXY_PORT}\n`,
).join("");

function mavenSettings(own = ""): string {
  const proxies = PROTOCOLS.map(
    (protocol) =>
      `<proxy><id>baton-${protocol}</id><protocol>${protocol}</protocol><host>127.0.0.1</host>` +
      `<port>${PROXY_PORT}</port><nonProxyHosts>localhost|127.0.0.1</nonProxyHosts></proxy>`,
  );
  const settings = own.includes("</settings>") ? own : "<settings></settings>";
  return settings.replace("</settings>", `<proxies>${proxies.join("")}</proxies></settings>`);
}
