// A camera that flies on by itself, is steered with keys or a finger, and stays above the ground.

const SPEED = 90; // Metres a second.
const BOOST = 5;
const TURN_RATE = 0.9; // Radians a second.
const CLIMB_RATE = 150;
const PITCH = -0.14;
const CLEARANCE = { least: 20, start: 260, most: 900 }; // Metres above the ground or the water.
const LOOK_AHEAD = [0, 100, 200, 350, 500];
const LONGEST_STEP = 0.1; // Seconds. A tab that was hidden carries on where it stopped.

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** A number from the page's address, as in `?x=1e9&z=0&heading=1.57`. */
function fromAddress(name, otherwise) {
  const text = new URLSearchParams(location.search).get(name);
  if (text === null) return otherwise;
  if (!Number.isFinite(Number(text))) throw new Error(`${name} must be a number, got "${text}"`);
  return Number(text);
}

export class Flight {
  x = fromAddress("x", -1500);
  z = fromAddress("z", 1900);
  /** Radians clockwise from north, which is -z. */
  heading = fromAddress("heading", 0.5);
  clearance = CLEARANCE.start;
  paused = matchMedia("(prefers-reduced-motion: reduce)").matches;

  #keys = new Set();
  #time = performance.now();

  /** @param {import("craton").Terrain} terrain */
  constructor(terrain) {
    this.terrain = terrain;
    this.y = this.#cruisingHeight();

    addEventListener("keydown", (event) => {
      if (event.code === "Space" && !event.repeat) this.paused = !this.paused;
      this.#keys.add(event.code);
    });
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    addEventListener("blur", () => this.#keys.clear());
    addEventListener("pointermove", (event) => {
      if (event.buttons) this.#steer(-event.movementX / 400, event.movementY);
    });
  }

  get eye() {
    return [this.x, this.y, this.z];
  }

  get target() {
    const [x, z] = this.#ahead(100);
    return [x, this.y + 100 * Math.tan(PITCH), z];
  }

  /** Flies for as long as has passed since the last call. */
  advance() {
    const now = performance.now();
    const seconds = Math.min((now - this.#time) / 1000, LONGEST_STEP);
    this.#time = now;

    const held = (...codes) => Number(codes.some((code) => this.#keys.has(code)));
    const turn = held("ArrowRight", "KeyD") - held("ArrowLeft", "KeyA");
    const climb = held("ArrowUp", "KeyW") - held("ArrowDown", "KeyS");
    this.#steer(turn * TURN_RATE * seconds, climb * CLIMB_RATE * seconds);

    const speed = held("ShiftLeft", "ShiftRight") ? BOOST * SPEED : SPEED;
    if (!this.paused) [this.x, this.z] = this.#ahead(speed * seconds);

    this.y += (this.#cruisingHeight() - this.y) * (1 - Math.exp(-seconds));
    // A cliff can rise faster than that eases.
    this.y = Math.max(this.y, this.#surface(0) + CLEARANCE.least);
  }

  #steer(radians, metres) {
    this.heading += radians;
    this.clearance = clamp(this.clearance + metres, CLEARANCE.least, CLEARANCE.most);
  }

  #ahead(metres) {
    return [this.x + metres * Math.sin(this.heading), this.z - metres * Math.cos(this.heading)];
  }

  #surface(metresAhead) {
    return Math.max(this.terrain.heightAt(...this.#ahead(metresAhead)), 0);
  }

  #cruisingHeight() {
    return Math.max(...LOOK_AHEAD.map((metres) => this.#surface(metres))) + this.clearance;
  }
}
