/** @import * as api from "../craton.js" */

export class CratonError extends Error {
  /**
   * @param {api.ErrorCode} code
   * @param {string} message
   * @param {{ cause?: unknown }} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.name = "CratonError";
    /** @readonly */
    this.code = code;
  }
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 80));
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value) return `an object of class ${value.constructor?.name ?? "Object"}`;
  return String(value);
}

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 */
export function mustBe(name, wanted, value) {
  return new CratonError("argument", `${name} must be ${wanted}, got ${describe(value)}`);
}
