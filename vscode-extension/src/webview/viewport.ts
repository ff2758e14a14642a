const MARGIN = 12;
const SMALLEST = 0.05;
const LARGEST = 5;
/** Scales in pixels per point: a small graph is not blown up past one, and a new one starts legible. */
const NATURAL = 1.15;
const LEGIBLE = 0.85;
const DRAG_PIXELS = 4;
const KEY_PIXELS = 60;
const LINE_PIXELS = 16;
export const ZOOM_STEP = 1.25;

/** Pans and zooms the picture in `canvas`, by pointer, wheel and keyboard. */
export class Viewport {
  private svg: SVGSVGElement | undefined;
  private x = 0;
  private y = 0;
  private scale = 1;
  /** Until the user pans or zooms, the picture is placed again whenever the canvas changes size. */
  private isUntouched = true;

  constructor(
    private readonly canvas: HTMLElement,
    onClick: (target: Element) => void,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.press(event, onClick));
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.key(event));
    new ResizeObserver(() => {
      if (!this.isUntouched) return;
      this.place(LEGIBLE);
      this.reveal(canvas.querySelector(".current"));
    }).observe(canvas);
  }

  show(svg: SVGSVGElement, keepsView: boolean): void {
    this.svg = svg;
    this.canvas.replaceChildren(svg);
    if (keepsView) return this.apply();
    this.isUntouched = true;
    this.place(LEGIBLE);
  }

  fit(): void {
    this.isUntouched = false;
    this.place(SMALLEST);
  }

  /** The point (x, y) of the canvas stays where it is. */
  zoom(factor: number, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2): void {
    const ratio = Math.min(Math.max(this.scale * factor, SMALLEST), LARGEST) / this.scale;
    this.scale *= ratio;
    this.pan((x - this.x) * (1 - ratio), (y - this.y) * (1 - ratio));
  }

  /** Pans no further than it takes to bring `element` well into view, and not at all if it is in view. */
  reveal(element: Element | null): void {
    if (!element) return;
    const box = element.getBoundingClientRect();
    const view = this.canvas.getBoundingClientRect();
    this.x += shortfall(box.left - view.left, view.right - box.right, MARGIN);
    this.y += shortfall(box.top - view.top, view.bottom - box.bottom, view.height / 4);
    this.apply();
  }

  private place(smallest: number): void {
    if (!this.svg) return;
    const { width, height } = this.svg.viewBox.baseVal;
    const { clientWidth, clientHeight } = this.canvas;
    const whole = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    this.scale = Math.max(Math.min(whole, NATURAL), smallest);
    this.x = (clientWidth - width * this.scale) / 2;
    this.y = MARGIN;
    this.apply();
  }

  private pan(right: number, down: number): void {
    this.isUntouched = false;
    this.x += right;
    this.y += down;
    this.apply();
  }

  private apply(): void {
    if (!this.svg) return;
    const { width, height } = this.svg.viewBox.baseVal;
    this.svg.style.width = `${width * this.scale}px`;
    this.svg.style.height = `${height * this.scale}px`;
    this.svg.style.translate = `${this.x}px ${this.y}px`;
  }

  private press(down: PointerEvent, onClick: (target: Element) => void): void {
    if (down.button !== 0) return;
    const { canvas } = this;
    const target = down.target as Element;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    let last = down;
    const move = (event: PointerEvent) => {
      const [right, below] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (last === down && Math.hypot(right, below) < DRAG_PIXELS) return;
      canvas.classList.add("dragging");
      this.pan(right, below);
      last = event;
    };
    const end = (event: PointerEvent) => {
      listening.abort();
      canvas.classList.remove("dragging");
      if (last === down && event.type === "pointerup") onClick(target);
    };
    canvas.setPointerCapture(down.pointerId);
    canvas.addEventListener("pointermove", move, options);
    canvas.addEventListener("pointerup", end, options);
    canvas.addEventListener("pointercancel", end, options);
  }

  /** The wheel scrolls. With Ctrl or Cmd, which is also how a pinch arrives, it zooms. */
  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey || event.metaKey) {
      const view = this.canvas.getBoundingClientRect();
      const steps = Math.min(Math.max(-down / 25, -1), 1);
      this.zoom(ZOOM_STEP ** steps, event.clientX - view.left, event.clientY - view.top);
    } else if (event.shiftKey) {
      this.pan(-(across || down), 0);
    } else {
      this.pan(-across, -down);
    }
  }

  private key(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      "+": () => this.zoom(ZOOM_STEP),
      "=": () => this.zoom(ZOOM_STEP),
      "-": () => this.zoom(1 / ZOOM_STEP),
      "0": () => this.fit(),
      ArrowLeft: () => this.pan(KEY_PIXELS, 0),
      ArrowRight: () => this.pan(-KEY_PIXELS, 0),
      ArrowUp: () => this.pan(0, KEY_PIXELS),
      ArrowDown: () => this.pan(0, -KEY_PIXELS),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}

/** How far to move something that has this much room before and after it. */
function shortfall(before: number, after: number, margin: number): number {
  if (before < 0) return margin - before;
  return after < 0 ? Math.max(after - margin, -before) : 0;
}
