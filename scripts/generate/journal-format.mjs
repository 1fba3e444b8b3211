// Compiles the schemas of a journal's events to validators, so that no command loads a schema library.
import { buildSync } from "esbuild";
import { z } from "zod";
import { writeValidators } from "../stored-schema.mjs";

// Node 20 cannot import TypeScript, and the full compile needs this script's output.
const BUILT = "build/events.mjs";
buildSync({ entryPoints: ["src/engine/events.ts"], outfile: BUILT, format: "esm" });
const { envelope, facts } = await import(`../../${BUILT}`);

// One document, so that events share the code for the parts that they have in common.
const all = z.object({ envelope, ...facts });
const journal = z.toJSONSchema(all, { target: "draft-7", io: "input", unrepresentable: "any", reused: "ref" });
const entries = Object.keys(all.shape).map((name) => [name, { $ref: `journal#/properties/${name}` }]);
writeValidators("journal-format", Object.fromEntries(entries), { journal });
