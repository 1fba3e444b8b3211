#!/usr/bin/env node
// The CLI's entry. Node's compile cache, which Node 20 lacks, serves only the modules that load after it is turned on.
import module from "node:module";

(module as { enableCompileCache?(): void }).enableCompileCache?.();
void import("./main.js");
