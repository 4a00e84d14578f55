/** Finds boxes by where they stand. A cell is filled, and split, when it is first asked for. */

const SIDE = 4;
const FEW = 24;
const DEEPEST = 8;

/**
 * @typedef {number[]} Bounds The least x, y and z, then the greatest.
 * @typedef {{ items: number[], children: Cell[] | null, west: number, north: number,
 *   width: number, depth: number, level: number }} Cell
 */

export class LazyGrid {
  /** @param {Float64Array} boxes Six numbers for each item, as in `Bounds`. */
  constructor(boxes) {
    this.boxes = boxes;
    this.seen = new Uint32Array(boxes.length / 6);
    this.query = 0;
    this.bounds = boundsOfPoints(boxes);
    const [west, , north, east, , south] = this.bounds;
    const items = Array.from(this.seen.keys());
    this.root = cell(items, west, north, east - west, south - north, 0);
  }

  /**
   * Calls `found` once for each item whose box touches `area`.
   * @param {Bounds} area
   * @param {(item: number) => void} found
   */
  search(area, found) {
    if (!touches(this.bounds, 0, area)) return;
    this.query++;
    this.#visit(this.root, area, found);
  }

  #visit(parent, area, found) {
    if (!parent.children) {
      for (const item of parent.items) {
        if (this.seen[item] === this.query) continue;
        this.seen[item] = this.query;
        if (touches(this.boxes, 6 * item, area)) found(item);
      }
      return;
    }
    const [first, last] = [column(parent, area[0]), column(parent, area[3])];
    for (let z = row(parent, area[2]), end = row(parent, area[5]); z <= end; z++) {
      for (let x = first; x <= last; x++) {
        parent.children[z * SIDE + x] ??= this.#fill(parent, x, z);
        this.#visit(parent.children[z * SIDE + x], area, found);
      }
    }
  }

  #fill(parent, x, z) {
    const { boxes } = this;
    const items = parent.items.filter(
      (item) =>
        column(parent, boxes[6 * item]) <= x &&
        column(parent, boxes[6 * item + 3]) >= x &&
        row(parent, boxes[6 * item + 2]) <= z &&
        row(parent, boxes[6 * item + 5]) >= z,
    );
    const [width, depth] = [parent.width / SIDE, parent.depth / SIDE];
    const [west, north] = [parent.west + x * width, parent.north + z * depth];
    return cell(items, west, north, width, depth, parent.level + 1);
  }
}

/** @returns {Cell} */
function cell(items, west, north, width, depth, level) {
  const splits = items.length > FEW && level < DEEPEST && Math.max(width, depth) > 2;
  return { items, children: splits ? [] : null, west, north, width, depth, level };
}

// A cell with no width gives NaN, which counts as the first column.
const slot = (share) => Math.max(0, Math.min(SIDE - 1, Math.floor(share * SIDE))) || 0;
const column = (parent, x) => slot((x - parent.west) / parent.width);
const row = (parent, z) => slot((z - parent.north) / parent.depth);

function touches(boxes, at, area) {
  for (let axis = 0; axis < 3; axis++) {
    if (boxes[at + axis] > area[axis + 3] || boxes[at + axis + 3] < area[axis]) return false;
  }
  return true;
}

/**
 * @param {ArrayLike<number>} points Three numbers each.
 * @returns {Bounds}
 */
export function boundsOfPoints(points) {
  const bounds = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let at = 0; at < points.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      bounds[axis] = Math.min(bounds[axis], points[at + axis]);
      bounds[axis + 3] = Math.max(bounds[axis + 3], points[at + axis]);
    }
  }
  return bounds;
}

/**
 * The box round a moved box.
 * @param {Bounds} bounds
 * @param {import("three").Matrix4} matrix
 * @returns {Bounds}
 */
export function movedBounds(bounds, { elements }) {
  const moved = [12, 13, 14, 12, 13, 14].map((at) => elements[at]);
  for (let to = 0; to < 3; to++) {
    for (let from = 0; from < 3; from++) {
      const low = elements[4 * from + to] * bounds[from];
      const high = elements[4 * from + to] * bounds[from + 3];
      moved[to] += Math.min(low, high);
      moved[to + 3] += Math.max(low, high);
    }
  }
  return moved;
}
