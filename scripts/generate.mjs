// Writes src/generated: each script in scripts/generate makes one module.
import { mkdirSync, readdirSync } from "node:fs";

process.chdir(`${import.meta.dirname}/..`);
mkdirSync("src/generated", { recursive: true });
for (const script of readdirSync("scripts/generate").sort()) await import(`./generate/${script}`);
