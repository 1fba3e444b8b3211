// Imported lazily through this module: in a bundle, `import()` of ajv's own CommonJS files loses their named exports.
export { Ajv2019 } from "ajv/dist/2019.js";
export { Ajv2020 } from "ajv/dist/2020.js";
