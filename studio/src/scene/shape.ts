/** The JSON Schema of scenes, boiled down to the kinds of control that there are. */

import schema from "../../../docs/scene.schema.json";
import { isTable, type Json } from "./json";

export type Shape =
  | { kind: "number"; isWhole: boolean; min?: number | undefined }
  | { kind: "text" | "color" }
  | { kind: "choice"; options: (string | boolean)[] }
  | { kind: "tuple"; items: Shape[]; minItems: number }
  | { kind: "list" | "dictionary"; item: Shape }
  | { kind: "union"; options: Shape[] }
  | { kind: "animated"; still: Shape; track: TableShape }
  | TableShape;

export interface TableShape {
  kind: "table";
  keys: Map<string, Key>;
}

export interface Key {
  shape: Shape;
  description: string;
  isRequired: boolean;
}

interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  const?: string;
  enum?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema | Schema[];
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  definitions?: Record<string, Schema>;
}

const root = schema as Schema;
/** The definitions whose strings are colours. */
const COLORED = ["Color", "StopSpec", "Param"];

export const SCENE = shapeOf(root) as TableShape;
export const LAYER = shapeOf({ $ref: "LayerSpec" }) as TableShape;

function shapeOf(node: Schema, isColor = false): Shape {
  const inner = (child: Schema) => shapeOf(child, isColor);
  if (node.$ref) {
    const name = node.$ref.replace("#/definitions/", "");
    const target = root.definitions![name]!;
    if (!name.startsWith("Animated_")) return shapeOf(target, COLORED.includes(name));
    const [still, track] = target.anyOf!.map(inner);
    return { kind: "animated", still: still!, track: track as TableShape };
  }
  const options = node.allOf ?? node.anyOf ?? node.oneOf;
  if (options) return unionOf(options.filter(({ type }) => type !== "null").map(inner));
  if (node.const ?? node.enum) return { kind: "choice", options: node.enum ?? [node.const!] };

  const type = [node.type].flat().find((type) => type !== "null");
  if (type === "boolean") return { kind: "choice", options: [true, false] };
  if (type === "string") return { kind: isColor ? "color" : "text" };
  if (type === "object") return tableOf(node);
  if (type !== "array") return { kind: "number", isWhole: type === "integer", min: node.minimum };
  const { items = {}, minItems = 0, maxItems } = node;
  if (Array.isArray(items)) return { kind: "tuple", items: items.map(inner), minItems };
  if (maxItems === undefined) return { kind: "list", item: inner(items) };
  return { kind: "tuple", items: Array<Shape>(maxItems).fill(inner(items)), minItems };
}

function tableOf({ properties = {}, additionalProperties, required = [] }: Schema): Shape {
  if (typeof additionalProperties === "object") {
    return { kind: "dictionary", item: shapeOf(additionalProperties) };
  }
  const keys = Object.entries(properties).map(([name, node]): [string, Key] => {
    const description = (node.description ?? "").replaceAll("`", "");
    return [name, { shape: shapeOf(node), description, isRequired: required.includes(name) }];
  });
  keys.sort(([, a], [, b]) => Number(b.isRequired) - Number(a.isRequired));
  return { kind: "table", keys: new Map(keys) };
}

/** All words and switches among the options make one menu. */
function unionOf(shapes: Shape[]): Shape {
  const options: Shape[] = shapes.filter(({ kind }) => kind !== "choice");
  const words = shapes.flatMap((shape) => (shape.kind === "choice" ? shape.options : []));
  if (words.length) options.unshift({ kind: "choice", options: words });
  options.sort((a, b) => Number(b.kind === "number") - Number(a.kind === "number"));
  return options.length === 1 ? options[0]! : { kind: "union", options };
}

/** Whether a value is of this form. */
export function fits(shape: Shape, value: Json): boolean {
  switch (shape.kind) {
    case "number":
      return typeof value === "number";
    case "text":
    case "color":
      return typeof value === "string";
    case "choice":
      return typeof value === "string" || typeof value === "boolean";
    case "tuple":
    case "list":
      return Array.isArray(value);
    default:
      return isTable(value);
  }
}

/** A first value of this form. `seed` is used wherever it fits, and `seedOf` gives each key's. */
export function initial(
  shape: Shape,
  seed: Json | undefined,
  seedOf: (key: string) => Json | undefined,
): Json {
  const inner = (part: Shape) => initial(part, seed, seedOf);
  if (shape.kind === "animated") return inner(shape.still);
  if (shape.kind === "union") {
    const option = shape.options.find((option) => seed !== undefined && fits(option, seed));
    return inner(option ?? shape.options[0]!);
  }
  if (seed !== undefined && fits(shape, seed)) return seed;
  switch (shape.kind) {
    case "number":
      return Array.isArray(seed) && typeof seed[0] === "number" ? seed[0] : (shape.min ?? 0);
    case "text":
    case "color":
      if (Array.isArray(seed) && typeof seed[0] === "string") return seed[0];
      return shape.kind === "color" ? "#ffffff" : "";
    case "choice":
      return shape.options[0]!;
    case "tuple":
      return shape.items.slice(0, shape.minItems).map(inner);
    case "list":
      return [inner(shape.item)];
    case "dictionary":
      return {};
    case "table": {
      const needed = [...shape.keys].filter(([name, key]) => key.isRequired || name === "image");
      const filled = needed.map(([name, key]) => [name, initial(key.shape, seedOf(name), seedOf)]);
      return Object.fromEntries(filled) as Json;
    }
  }
}
