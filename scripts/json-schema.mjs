// Turns a key table (src/language/keys) into JSON Schema.

/** What Baton checks, once ordinary forms and other spellings have been put into one. */
export function strictSchema(shape) {
  return withDefinitions(shape, false);
}

/** What an editor checks: the file as typed, with descriptions. */
export function editorSchema(shape, title) {
  return { $schema: "http://json-schema.org/draft-07/schema#", title, ...withDefinitions(shape, true) };
}

function withDefinitions(shape, asTyped) {
  const context = { asTyped, definitions: {} };
  const schema = schemaOf(shape, context);
  return context.definitions.step ? { ...schema, definitions: context.definitions } : schema;
}

function schemaOf(shape, context) {
  const { asTyped, definitions } = context;
  const orText = (schema, pattern) => (asTyped ? { anyOf: [schema, { type: "string", pattern }] } : schema);
  switch (shape.kind) {
    case "text":
      return { type: asTyped ? ["string", "number", "boolean"] : "string", ...textRules(shape) };
    case "choice":
      return { enum: asTyped ? [...shape.values, ...Object.keys(shape.also)] : shape.values };
    case "number":
      return orText({ type: shape.whole ? "integer" : "number", minimum: shape.least }, "^[0-9][0-9_.]*$");
    case "duration":
      return orText({ type: "number", minimum: shape.least }, "^([0-9.]+ *[A-Za-z]* *)+$");
    case "boolean":
      return orText({ type: "boolean" }, "^(true|false|yes|no|on|off)$");
    case "any":
      return {};
    case "list": {
      const items = schemaOf(shape.item, context);
      return asTyped ? { if: { type: "array" }, ...branches({ items }, items) } : { type: "array", items };
    }
    case "map": {
      const names = shape.names && { propertyNames: textRules(shape.names) };
      return { type: "object", additionalProperties: schemaOf(shape.value, context), ...names };
    }
    case "record":
      return asTyped ? recordAsTyped(shape, context) : strictRecord(shape, context);
    case "either":
      return { if: { type: shape.when }, ...branches(schemaOf(shape.first, context), schemaOf(shape.second, context)) };
    case "step":
      if (!definitions.step) {
        definitions.step = {};
        definitions.step = schemaOf(shape.shape(), context);
      }
      return { $ref: "#/definitions/step" };
  }
}

function branches(ifSo, ifNot) {
  // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
  return { then: ifSo, else: ifNot };
}

function textRules({ pattern, maxLength, mayBeEmpty }) {
  return { pattern: pattern ?? (mayBeEmpty ? undefined : "\\S"), maxLength };
}

function strictRecord({ keys }, context) {
  const entries = Object.entries(keys);
  return {
    type: "object",
    properties: Object.fromEntries(entries.map(([name, key]) => [name, schemaOf(key.shape, context)])),
    required: entries.filter(([, key]) => key.required).map(([name]) => name),
  };
}

function recordAsTyped({ keys, alsoUnder = {}, shorthand }, context) {
  const spelled = (names) =>
    Object.fromEntries(
      names.flatMap((name) => {
        const { shape, about, also = [], default: usual } = keys[name];
        const schema = { description: usual ? `${about} Default: ${usual}.` : about, ...schemaOf(shape, context) };
        return [[name, schema], ...also.map((other) => [other, { ...schema, description: `Same as \`${name}\`.` }])];
      }),
    );
  const closed = { type: "object", patternProperties: { "^(x-|<<$)": {} }, additionalProperties: false };
  const properties = spelled(Object.keys(keys));
  for (const [holder, names] of Object.entries(alsoUnder)) {
    const own = properties[holder] ?? { description: "Keys that may also stand one level up.", ...closed };
    properties[holder] = { ...own, properties: { ...own.properties, ...spelled(names) } };
  }
  const required = Object.entries(keys).filter(([, key]) => key.required);
  const oneSpellingOf = ([name, { also = [] }]) => ({ anyOf: [name, ...also].map((one) => ({ required: [one] })) });
  return {
    ...closed,
    ...(shorthand && { type: ["object", "string"] }),
    properties,
    ...(required.length > 0 && { allOf: required.map(oneSpellingOf) }),
  };
}
