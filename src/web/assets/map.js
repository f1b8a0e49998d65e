// Zooms and pans a map by changing its view box, and shows the marks that suit the zoom.

/** The least and the greatest height of the view, in the outline's units. */
const [NEAREST, FARTHEST] = [15, 12000];
/** In pixels: a pointer that moves less than this is clicking. */
const SLACK = 4;
const STEP = 1.8;
/** As in `chart/cluster.rs`: how far apart marks are at level 0, and the last level. */
const [FINEST, LAST_LEVEL] = [0.25, 24];
/** In pixels: how far apart dots are kept, and the size of a name. */
const [SPACING, LETTERING] = [11, 11];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

class View {
  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.box = svg.viewBox.baseVal;
    this.fitted = svg.getAttribute("viewBox") ?? "";
    this.level = -1;
    new ResizeObserver(() => this.redraw()).observe(svg);
  }

  redraw() {
    const { x, y, width, height } = this.box;
    const scale = 1 / (this.svg.getScreenCTM()?.a || 1);
    this.svg.querySelector(".names")?.setAttribute("font-size", String(LETTERING * scale));
    this.svg.parentElement?.querySelector(".here")?.setAttribute("d", `M${x + width / 2} ${y + height / 2}h.01`);
    const level = Math.min(Math.max(Math.ceil(2 * Math.log2((SPACING * scale) / FINEST)), 0), LAST_LEVEL);
    if (level === this.level) return;
    this.level = level;
    for (const mark of this.svg.querySelectorAll("[data-levels]")) {
      const [first, last] = (mark.getAttribute("data-levels") ?? "").split(" ").map(Number);
      mark.classList.toggle("away", level < first || level > last);
    }
  }

  fit() {
    this.svg.setAttribute("viewBox", this.fitted);
    this.redraw();
  }

  /**
   * @param {number} factor Above 1, it zooms in.
   * @param {{clientX: number, clientY: number}} [pointer] What stays still; else the middle.
   */
  zoom(factor, pointer) {
    const { x, y, width, height } = this.box;
    const scale = Math.min(Math.max(1 / factor, NEAREST / height), FARTHEST / height);
    const still = pointer
      ? new DOMPoint(pointer.clientX, pointer.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse())
      : { x: x + width / 2, y: y + height / 2 };
    this.show(still.x + (x - still.x) * scale, still.y + (y - still.y) * scale, width * scale, height * scale);
  }

  /**
   * @param {number} right In pixels.
   * @param {number} down
   */
  pan(right, down) {
    const { x, y, width, height } = this.box;
    const pixels = this.svg.getScreenCTM()?.a ?? 1;
    this.show(x - right / pixels, y - down / pixels, width, height);
  }

  /** @param {number[]} box */
  show(...box) {
    this.svg.setAttribute("viewBox", box.join(" "));
    this.redraw();
  }
}

/**
 * One pointer drags, and two pinch.
 * @param {View} view
 */
function followPointers(view) {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  let travelled = 0;
  /** @type {(a: PointerEvent, b: PointerEvent) => number} */
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  view.svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    down.set(event.pointerId, event);
    travelled = 0;
  });
  addEventListener("pointermove", (event) => {
    const before = down.get(event.pointerId);
    if (!before) return;
    down.set(event.pointerId, event);
    travelled += apart(event, before);
    const other = [...down.values()].find((pointer) => pointer !== event);
    if (other) view.zoom((apart(event, other) || 1) / (apart(before, other) || 1), other);
    else view.pan(event.clientX - before.clientX, event.clientY - before.clientY);
  });
  addEventListener("pointerup", (event) => down.delete(event.pointerId));
  addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  view.svg.addEventListener("dragstart", (event) => event.preventDefault());
  view.svg.addEventListener("click", (event) => travelled > SLACK && event.preventDefault());
}

/** @param {Element} map */
export function enableMap(map) {
  const svg = map.querySelector("svg");
  if (!svg) return;
  const view = new View(svg);
  /** @type {Record<string, () => void>} */
  const zooms = { in: () => view.zoom(STEP), out: () => view.zoom(1 / STEP), fit: () => view.fit() };
  /** @type {Record<string, () => void>} */
  const keys = { "+": zooms.in, "=": zooms.in, "-": zooms.out, 0: zooms.fit };
  for (const [key, [right, down]] of Object.entries(ARROWS)) keys[key] = () => view.pan(60 * right, 60 * down);

  for (const button of map.querySelectorAll("button")) {
    button.addEventListener("click", zooms[button.dataset.zoom ?? "fit"]);
  }
  svg.tabIndex = 0;
  svg.ariaLabel += ". The arrow keys pan, and plus and minus zoom.";
  svg.addEventListener("keydown", (event) => {
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  svg.addEventListener("dblclick", (event) => view.zoom(STEP, event));
  // The wheel goes on scrolling the page until the map has been clicked.
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !map.contains(document.activeElement)) return;
    event.preventDefault();
    view.zoom(Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 200), event);
  });
  followPointers(view);
}
