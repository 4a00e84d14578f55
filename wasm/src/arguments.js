// WebAssembly would wrap, round or parse whatever it is given, so arguments are checked here first.
import { CratonError, mustBe } from "./errors.js";

/** @param {unknown} value @param {string} name */
export function asNumber(value, name) {
  if (typeof value !== "number") throw mustBe(name, "a number", value);
  return value;
}

/** @param {unknown} value @param {string} name */
export function asUint32(value, name) {
  if (typeof value !== "number" || value >>> 0 !== value) {
    throw mustBe(name, "a whole number from 0 to 4294967295", value);
  }
  return value;
}

/** @param {unknown} value @param {string} name */
export function asInteger(value, name) {
  if (typeof value === "bigint") return value;
  if (typeof value === "number" && Number.isSafeInteger(value)) return BigInt(value);
  throw mustBe(name, "a whole number, and a bigint from 2^53 on", value);
}

/** @param {unknown} value @param {string} name */
export function asInt64(value, name) {
  const whole = asInteger(value, name);
  if (BigInt.asIntN(64, whole) !== whole) throw mustBe(name, "within 64 bits", value);
  return whole;
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown> & Iterable<unknown>}
 */
export function isArray(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** @param {unknown} value @param {string} name */
export function asNumbers(value, name) {
  if (!isArray(value)) throw mustBe(name, "an array of numbers", value);
  if (Array.isArray(value) || typeof value[0] === "bigint") {
    for (const each of value) if (typeof each !== "number") throw mustBe(`each of ${name}`, "a number", each);
  }
  return /** @type {ArrayLike<number>} */ (value);
}

/**
 * Arrays of one length, in the order given.
 * @param {Record<string, unknown>} axes
 */
export function asCoordinates(axes) {
  const arrays = Object.entries(axes).map(([name, values]) => asNumbers(values, name));
  const lengths = arrays.map((array) => array.length);
  if (lengths.some((length) => length !== lengths[0])) {
    const names = Object.keys(axes).join(", ");
    throw new CratonError("argument", `${names} must be equally long, got ${lengths.join(", ")}`);
  }
  return arrays;
}

/**
 * One value stands for all `count`.
 * @template T
 * @param {unknown} value
 * @param {number} count
 * @param {string} name
 * @param {(each: unknown, name: string) => T} check
 */
export function asSeveral(value, count, name, check) {
  const values = isArray(value) ? Array.from(value) : Array(count).fill(value);
  if (values.length !== count) throw mustBe(name, `one number or ${count}`, value);
  return values.map((each) => check(each, name));
}

/**
 * @template T
 * @param {T} value
 * @param {string} name
 */
export function asObject(value, name) {
  if (Object.prototype.toString.call(value) !== "[object Object]") throw mustBe(name, "a plain object", value);
  return value;
}

/**
 * Refuses a misspelt option, which would otherwise be ignored.
 * @template {object} T
 * @param {T} options
 * @param {(keyof T & string)[]} names
 */
export function withOnly(options, names) {
  for (const name of Object.keys(asObject(options, "options"))) {
    if (!names.some((known) => known === name)) {
      throw new CratonError("argument", `unknown option '${name}'; expected ${names.join(", ")}`);
    }
  }
  return options;
}

/** @param {unknown} value @param {string} name */
export function asBytes(value, name) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw mustBe(name, "an ArrayBuffer or a typed array", value);
}
