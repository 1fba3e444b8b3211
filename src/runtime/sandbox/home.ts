// The package tools' settings, as a confined step finds them in its own HOME and in the system.
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Mount, readOnly } from "./mounts.js";
import { MAVEN_SETTINGS, type Registries } from "./registries.js";
import { PROXY_PORT } from "./variables.js";

/** Fills `home`, and gives the mounts that cover the system's settings. Their copies go in `folder`. */
export function settingsMounts({ files, systemFiles }: Registries, home: string, folder: string): Mount[] {
  const write = (path: string, text: string) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  };
  const all = { ...files, [MAVEN_SETTINGS]: mavenSettings(files[MAVEN_SETTINGS]), ".gradle/gradle.properties": GRADLE };
  for (const [name, text] of Object.entries(all)) write(join(home, name), text);
  return Object.entries(systemFiles).map(([path, text]) =>
    readOnly(realpathSync(path), write(join(folder, "system", path), text)),
  );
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
