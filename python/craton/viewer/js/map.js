/** The map of an endless world. The last pictures move with the hand while Python draws the next. */

const FIRST_SIZE = 6000;
/** A press that moves fewer pixels than this is a click. */
const CLICK_PIXELS = 6;
const REST_MS = 200;
const WHEEL_PIXELS = [1, 33, 400];
const KEPT_PICTURES = 4;

const gapBetween = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** The longest of 1, 2 or 5 times a power of ten that fits. */
function roundLength(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * [5, 2, 1].find((step) => step * power <= most);
}

export class WorldMap {
  /** Its middle as Python counts it, and the metres across its longer side. */
  view = { x: 0, z: 0, size: FIRST_SIZE };
  /** @type {{ x: number, z: number, size: number, image: ImageBitmap }[]} */
  pictures = [];
  #canvas = document.createElement("canvas");
  #drags = new Map();
  #travel = 0;
  #timer = 0;
  #isAsking = false;
  #isStale = false;

  /** @param {import("./main.js").Viewer} viewer @param {() => void} onToggle */
  constructor(viewer, onToggle) {
    Object.assign(this, { viewer, onToggle });
    this.element = Object.assign(document.createElement("div"), { className: "map", hidden: true });
    this.element.append(this.#canvas);
    this.#canvas.onpointerdown = (event) => {
      this.#canvas.setPointerCapture(event.pointerId);
      this.#travel = this.#drags.size > 0 ? Infinity : 0;
      this.#drags.set(event.pointerId, event);
    };
    this.#canvas.onpointermove = (event) => this.#drag(event);
    this.#canvas.onpointercancel = (event) => this.#drags.delete(event.pointerId);
    this.#canvas.onpointerup = (event) => {
      const isClick = this.#drags.delete(event.pointerId) && this.#travel < CLICK_PIXELS;
      if (isClick && event.button === 0) this.#jump(this.#placeUnder(event));
    };
    const scroll = (event) => {
      event.preventDefault();
      this.#zoom(event, Math.exp((event.deltaY * WHEEL_PIXELS[event.deltaMode]) / 500));
    };
    this.#canvas.addEventListener("wheel", scroll, { passive: false });
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
  }

  get isOpen() {
    return !this.element.hidden;
  }

  toggle() {
    this.element.hidden = this.isOpen;
    if (this.isOpen) {
      const { x, z } = this.viewer.terrain.servedFocus;
      Object.assign(this.view, { x, z });
      this.#moved();
    } else this.viewer.focus();
    this.onToggle();
  }

  close() {
    if (this.isOpen) this.toggle();
  }

  /** Its pictures are of another world. */
  forget() {
    clearTimeout(this.#timer);
    this.element.hidden = true;
    this.pictures = [];
  }

  get #metresAPixel() {
    return this.view.size / Math.max(this.#canvas.clientWidth, this.#canvas.clientHeight);
  }

  #placeUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return {
      x: this.view.x + (clientX - left - width / 2) * this.#metresAPixel,
      z: this.view.z + (clientY - top - height / 2) * this.#metresAPixel,
    };
  }

  #drag(event) {
    const last = this.#drags.get(event.pointerId);
    if (!last) return;
    const other = [...this.#drags.values()].find((drag) => drag !== last);
    this.#drags.set(event.pointerId, event);
    this.#travel += gapBetween(last, event);
    if (other) this.#zoom(other, gapBetween(last, other) / Math.max(gapBetween(event, other), 1));
    else this.#hold(this.#placeUnder(last), event);
  }

  #zoom(pointer, factor) {
    const [least, most] = this.viewer.terrain.settings.map_sizes;
    const place = this.#placeUnder(pointer);
    this.view.size = Math.min(Math.max(this.view.size * factor, least), most);
    this.#hold(place, pointer);
  }

  /** Moves the map so that a place lies under a pointer. */
  #hold(place, pointer) {
    const { x, z } = this.#placeUnder(pointer);
    this.view.x += place.x - x;
    this.view.z += place.z - z;
    this.#moved();
  }

  #moved() {
    this.#isStale = true;
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), REST_MS);
  }

  async #ask() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#isStale && this.isOpen) {
      this.#isStale = false;
      const { pictures } = this;
      const answer = await this.#request("map", this.view);
      if (!answer) break;
      pictures.push({ ...answer.json, image: await createImageBitmap(new Blob(answer.buffers)) });
      if (pictures.length > KEPT_PICTURES) pictures.shift().image.close();
      this.#draw();
    }
    this.#isAsking = false;
  }

  async #jump(place) {
    const { viewer } = this;
    const { description } = viewer;
    viewer.panel.setBusy("Going there…");
    const answer = await this.#request("place", place);
    if (!answer || description !== viewer.description) return;
    viewer.panel.setBusy(null);
    this.close();
    viewer.goTo({ position: answer.json.position, yaw: Math.PI });
  }

  #request(name, params) {
    const { viewer } = this;
    return viewer.requestPart(name, { ...params }).catch((error) => viewer.panel.setError(error.message));
  }

  #draw() {
    if (!this.isOpen) return;
    const canvas = this.#canvas;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const scale = 1 / this.#metresAPixel;
    const pixelOf = ({ x, z }) => [width / 2 + (x - this.view.x) * scale, height / 2 + (z - this.view.z) * scale];
    for (const picture of this.pictures) {
      const [[x, y], side] = [pixelOf(picture), picture.size * scale];
      pen.drawImage(picture.image, x - side / 2, y - side / 2, side, side);
    }
    Object.assign(pen, { fillStyle: "#e8622c", strokeStyle: "white", lineWidth: 2 });
    pen.arc(...pixelOf(this.viewer.terrain.servedFocus), 6, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();

    const metres = roundLength(this.view.size / 6);
    Object.assign(pen, { fillStyle: "white", shadowColor: "black", shadowBlur: 3, font: "12px system-ui, sans-serif" });
    pen.fillRect(12, height - 64, metres * scale, 3);
    pen.fillText(metres < 1000 ? `${metres} m` : `${metres / 1000} km`, 12, height - 70);
  }
}
