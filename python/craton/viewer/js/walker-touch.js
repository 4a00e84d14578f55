/** A stick and a jump button, for walking on a touch screen. */

/** Pixels from the stick's middle to its rim. */
const REACH = 56;
/** Shares of that: within the first it rests, at the second it walks, and past the third it runs. */
const [DEAD_ZONE, FULL_WALK, RUN] = [0.12, 0.6, 0.95];

const ROUND = `position: absolute; box-sizing: border-box; border-radius: 50%; touch-action: none;
  border: 2px solid #f3f5f980; background: #14192366; user-select: none; -webkit-user-select: none;`;
const AT_REST = { ahead: 0, aside: 0, run: false };

export const hasTouch = () => matchMedia("(pointer: coarse)").matches;

function round(tag, size, style, properties) {
  const element = Object.assign(document.createElement(tag), properties);
  element.style.cssText = `${ROUND} width: ${size}px; height: ${size}px; ${style}`;
  return element;
}

export class TouchControls {
  /** `ahead` and `aside`, which is to the left, are shares of the speed. */
  stick = AT_REST;
  #finger = null;

  /** @param {HTMLElement} element @param {() => void} onJump */
  constructor(element, onJump) {
    this.element = element;
    this.base = round("div", 2 * REACH, "left: 24px; bottom: 64px", { role: "group", ariaLabel: "Stick" });
    this.knob = round("div", REACH, "inset: 0; margin: auto; background: #f3f5f999; pointer-events: none");
    const look = "right: 28px; bottom: 80px; padding: 0; color: #f3f5f9; font: 14px system-ui, sans-serif";
    this.jump = round("button", 76, look, { type: "button", textContent: "Jump", tabIndex: -1 });
    this.base.append(this.knob);
    this.jump.onpointerdown = onJump;
    this.base.onpointerdown = (event) => {
      this.#finger = event.pointerId;
      this.base.setPointerCapture(event.pointerId);
      this.#push(event);
    };
    this.base.onpointermove = (event) => event.pointerId === this.#finger && this.#push(event);
    this.base.onpointerup = this.base.onpointercancel = ({ pointerId }) => {
      if (pointerId !== this.#finger) return;
      [this.#finger, this.stick, this.knob.style.translate] = [null, AT_REST, ""];
    };
    // A long press would open the browser's menu.
    this.base.oncontextmenu = this.jump.oncontextmenu = (event) => event.preventDefault();
    if (hasTouch()) this.show();
  }

  /** Under the panel, which follows the canvas. */
  show() {
    if (!this.base.isConnected) this.element.querySelector("canvas").after(this.base, this.jump);
  }

  #push({ clientX, clientY }) {
    const { left, top, width, height } = this.base.getBoundingClientRect();
    const [right, down] = [clientX - left - width / 2, clientY - top - height / 2];
    const out = Math.hypot(right, down) / REACH;
    const scale = out < DEAD_ZONE ? 0 : Math.min(out / FULL_WALK, 1) / (out * REACH);
    this.stick = { ahead: -down * scale, aside: -right * scale, run: out > RUN };
    this.knob.style.translate = `${right / Math.max(out, 1)}px ${down / Math.max(out, 1)}px`;
  }

  dispose() {
    this.base.remove();
    this.jump.remove();
  }
}
