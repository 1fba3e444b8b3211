// Compiles the schema of a step's activity to a validator, so that no command loads a schema library.
import { buildSync } from "esbuild";
import { z } from "zod";
import { writeValidators } from "../stored-schema.mjs";

const BUILT = "build/activity.mjs";
buildSync({ entryPoints: ["src/engine/activity.ts"], outfile: BUILT, format: "esm" });
const { timedActivity } = await import(`../../${BUILT}`);
writeValidators("activity-format", { isActivity: z.toJSONSchema(timedActivity, { target: "draft-7", io: "input" }) });
