// Installs the agent CLIs for test/live, at the versions that Baton pins. They take about 1.5 GB.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { CLI_PACKAGES } from "../build/modules/workflow/team/catalog.js";

const folder = process.env.BATON_AGENT_CLIS ?? ".agent-clis";
const packages = Object.values(CLI_PACKAGES).map((cli) => `${cli.package}@${cli.version}`);

mkdirSync(folder, { recursive: true });
execFileSync("npm", ["install", "--prefix", folder, "--save-exact", "--no-audit", "--no-fund", ...packages], {
  stdio: "inherit",
});
