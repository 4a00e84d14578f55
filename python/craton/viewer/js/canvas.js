/** The renderer in its element: its size, and a frame loop that rests while off screen. */
import * as THREE from "three";

const NO_WEBGL =
  "This browser gives no WebGL 2, which the viewer needs. Turn on graphics acceleration in its " +
  "settings, or use .render() for a still picture.";

/** A longer gap between frames is a stall, and not time to catch up on. */
const LONGEST_FRAME = 0.1;

/** Whether the browser draws with no GPU, where each pixel costs a hundred times as much. */
function isSoftware() {
  const probe = document.createElement("canvas").getContext("webgl2");
  const names = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = probe?.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? probe.RENDERER) ?? "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** Within a longer page the wheel scrolls on past the picture, unless that was clicked. */
function shareWheel(canvas, element) {
  let isClicked = false;
  for (const type of ["pointerdown", "pointerleave"]) {
    canvas.addEventListener(type, () => {
      isClicked = type === "pointerdown";
    });
  }
  const withhold = (event) => {
    if (!isClicked && element.clientHeight < innerHeight - 1) event.stopImmediatePropagation();
  };
  canvas.addEventListener("wheel", withhold, { capture: true, passive: true });
}

export class Canvas {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.isPlain = isSoftware();
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { alpha: false, antialias: !this.isPlain });
    if (!context) throw new Error(NO_WEBGL);
    canvas.style.cssText = "position: absolute; inset: 0; width: 100%; height: 100%";
    element.prepend(canvas);
    shareWheel(canvas, element);
    this.element = element;
    this.renderer = new THREE.WebGLRenderer({ canvas, context });
    this.renderer.shadowMap.enabled = true;
    this.camera = new THREE.PerspectiveCamera();
    this.observers = [];
    this.#resize();
  }

  #resize() {
    const [width, height] = [this.element.clientWidth || 640, this.element.clientHeight || 400];
    const density = Math.min(devicePixelRatio, this.isPlain ? 1 : 2);
    this.renderer.setDrawingBufferSize(width, height, density);
    this.camera.aspect = width / height;
  }

  /**
   * @param {(seconds: number) => void} onFrame
   * @param {() => void} onResize Resizing clears the picture.
   */
  run(onFrame, onResize) {
    let last = 0;
    const frame = (now) => {
      const seconds = THREE.MathUtils.clamp((now - last) / 1000, 0, LONGEST_FRAME);
      last = now;
      onFrame(seconds);
    };
    this.observers = [
      new IntersectionObserver((entries) => {
        this.renderer.setAnimationLoop(entries.at(-1).isIntersecting ? frame : null);
      }),
      new ResizeObserver(() => {
        this.#resize();
        onResize();
      }),
    ];
    for (const observer of this.observers) observer.observe(this.element);
  }

  dispose() {
    for (const observer of this.observers) observer.disconnect();
    this.renderer.dispose();
    this.renderer.forceContextLoss(); // A page may hold only a few contexts.
    this.renderer.domElement.remove();
  }
}
