/** A scene as data. The schema says which keys there are. */

export type Json = null | boolean | number | string | Json[] | Table;

export interface Table {
  [key: string]: Json | undefined;
}

export type SceneSpec = Table & { layer?: Table[] };

export type KeyPath = (string | number)[];

export const isTable = (value: Json | undefined): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A table's own entry: users name their sprites and parameters, even `constructor`. */
export const entry = (table: Table, key: string): Json | undefined =>
  Object.hasOwn(table, key) ? (table[key] ?? undefined) : undefined;

export function valueAt(root: Json | undefined, path: KeyPath): Json | undefined {
  return path.reduce((value, step) => {
    if (Array.isArray(value)) return value[Number(step)];
    return isTable(value) ? entry(value, String(step)) : undefined;
  }, root);
}

/** A number without the noise of arithmetic. */
export const rounded = (number: number, digits = 2): number => Number(number.toFixed(digits)) + 0;
