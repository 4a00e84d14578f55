/** The keys, the mouse and fingers, while the viewer has focus. */
import { TouchControls } from "./walker-touch.js";

/** By the key's place on the keyboard, whatever letter is on it. */
const KEYS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  run: ["ShiftLeft", "ShiftRight"],
  jump: ["Space"],
};
const OWN_KEYS = new Set(Object.values(KEYS).flat());
const WHEEL_PIXELS = [1, 33, 400];
/** Pixels of the wheel for each by which two fingers close. */
const PINCH_GAIN = 6;

const gapBetween = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Input {
  #held = new Set();
  #tappedJump = false;
  #touch;
  #listening = new AbortController();

  /**
   * @param {HTMLElement} element Takes the focus and the keys.
   * @param {HTMLElement} canvas Takes the mouse.
   * @param {{ turn(x: number, y: number): void, zoom(pixels: number): void }} camera
   */
  constructor(element, canvas, camera) {
    const { signal } = this.#listening;
    const on = (target, name, act) =>
      target.addEventListener(name, act, { signal, passive: false });
    on(element, "keydown", (event) => this.#press(event));
    on(element, "keyup", (event) => this.#held.delete(event.code));
    on(element, "focusout", () => this.#held.clear());

    this.#touch = new TouchControls(element, () => (this.#tappedJump = true));
    const drags = new Map();
    on(canvas, "pointerdown", (event) => {
      element.focus({ preventScroll: true });
      canvas.setPointerCapture(event.pointerId);
      drags.set(event.pointerId, event);
      if (event.pointerType === "touch") this.#touch.show();
    });
    on(canvas, "pointermove", (event) => {
      const last = drags.get(event.pointerId);
      if (!last) return;
      const other = [...drags.values()].find((drag) => drag !== last);
      if (other) camera.zoom(PINCH_GAIN * (gapBetween(last, other) - gapBetween(event, other)));
      else camera.turn(event.clientX - last.clientX, event.clientY - last.clientY);
      drags.set(event.pointerId, event);
    });
    for (const name of ["pointerup", "pointercancel"]) on(canvas, name, (event) => drags.delete(event.pointerId));
    on(canvas, "wheel", (event) => {
      event.preventDefault();
      camera.zoom(event.deltaY * WHEEL_PIXELS[event.deltaMode]);
    });
    element.focus({ preventScroll: true });
  }

  #press(event) {
    // macOS sends no keyup for a key released while Command is down.
    if (event.metaKey) this.#held.clear();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("select, textarea, input:not([type=checkbox])")) return;
    event.stopPropagation();
    if (!OWN_KEYS.has(event.code)) return;
    event.preventDefault();
    this.#held.add(event.code);
    if (KEYS.jump.includes(event.code)) this.#tappedJump = true;
  }

  /**
   * What the keys and the stick ask of the next tick. A tap on Space between two ticks is not lost.
   * @param {number} yaw Where the camera faces: 0 along +z, and a quarter turn along +x.
   * @returns {import("./walker-body.js").Intent}
   */
  take(yaw) {
    const is = (action) => KEYS[action].some((code) => this.#held.has(code));
    const { stick } = this.#touch;
    const [ahead, aside] = [is("forward") - is("back") + stick.ahead, is("left") - is("right") + stick.aside];
    const length = Math.max(Math.hypot(ahead, aside), 1);
    const jump = this.#tappedJump || is("jump");
    this.#tappedJump = false;
    return {
      x: (ahead * Math.sin(yaw) + aside * Math.cos(yaw)) / length,
      z: (ahead * Math.cos(yaw) - aside * Math.sin(yaw)) / length,
      run: is("run") || stick.run,
      jump,
    };
  }

  dispose() {
    this.#listening.abort();
    this.#touch.dispose();
  }
}
