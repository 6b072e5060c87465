/** Refuses misspelt options, which would otherwise do nothing. */

/** Throws unless `options` is left out, or has only the keys that are `known`. It makes no garbage. */
export function checkOptions(options: object | null | undefined, known: readonly string[]): void {
  if (options == null) return;
  if (typeof options !== "object") {
    throw new TypeError(
      `options go in an object, as in { ${known[0]}: … }, not ${String(options)}`,
    );
  }
  for (const key in options) {
    if (known.includes(key) || !Object.prototype.hasOwnProperty.call(options, key)) continue;
    throw new TypeError(`there is no option \`${key}\`; expected one of \`${known.join("`, `")}\``);
  }
}
