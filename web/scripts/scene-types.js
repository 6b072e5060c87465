// Turns the JSON Schema of a scene into TypeScript.
//
// An imported JSON file must fit these types, and TypeScript sees only plain lists and strings in
// one. So a tuple becomes a list, and a choice of words takes any string, which general converters
// do not allow for.

const PRIMITIVES = { integer: "number", number: "number", boolean: "boolean", string: "string" };

/** `LayerSpec` is `Layer` in JavaScript. */
const nameOf = (definition) => definition.replace(/Spec$/, "").replace(/\W/g, "_");

const comment = ({ description }) =>
  description ? `/** ${description.replace(/\s+/g, " ").replaceAll("*/", "* /")} */\n` : "";

const union = (types) => [...new Set(types.flat())].join(" | ") || "unknown";

/** The types that a value may have. */
function choicesOf(schema) {
  if (schema.$ref) return [nameOf(schema.$ref.split("/").pop())];
  const parts = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (parts) return parts.flatMap(choicesOf);
  const words = schema.enum ?? ("const" in schema && [schema.const]);
  if (words) return [...words.map((word) => JSON.stringify(word)), "(string & {})"];
  return [schema.type ?? []].flat().flatMap((type) => {
    if (type === "array")
      return `readonly (${union([schema.items ?? []].flat().map(choicesOf))})[]`;
    return type === "object" ? tableOf(schema) : (PRIMITIVES[type] ?? []);
  });
}

function tableOf({ properties, required = [], additionalProperties = {} }) {
  if (!properties) return `Readonly<Record<string, ${union(choicesOf(additionalProperties))}>>`;
  const fields = Object.entries(properties).map(([key, field]) => {
    const mark = required.includes(key) ? "" : "?";
    return `${comment(field)}${JSON.stringify(key)}${mark}: ${union(choicesOf(field))};\n`;
  });
  return `{\n${fields.join("")}}`;
}

/** A module that exports `Scene`, and a type for each definition. */
export function sceneTypes({ definitions, ...scene }) {
  const declare = ([name, schema]) =>
    schema.properties
      ? `${comment(schema)}export interface ${nameOf(name)} ${tableOf(schema)}\n`
      : `${comment(schema)}export type ${nameOf(name)} = ${union(choicesOf(schema))};\n`;
  return Object.entries({ Scene: scene, ...definitions })
    .map(declare)
    .join("\n");
}
