/** Pan and zoom. The transform is set on the element directly, so that a drag draws nothing again. */
import type { Box, Point } from "../protocol.ts";

const ZOOM = { least: 0.08, most: 2.5, legible: 0.6, comfortable: 0.8, largestFit: 1.1 };
const MARGIN = 20;
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 4;
const LINE_PIXELS = 16;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export class Camera {
  private x = 0;
  private y = 0;
  private scale = 1;
  private readonly pointers = new Map<number, Point>();
  private travelled = 0;

  constructor(
    private readonly frame: HTMLElement,
    private readonly world: HTMLElement,
  ) {
    frame.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.pointers.set(event.pointerId, this.within(event));
      this.travelled = 0;
    });
    frame.addEventListener("pointermove", (event) => this.onMove(event));
    for (const name of ["pointerup", "pointercancel", "pointerleave"] as const)
      frame.addEventListener(name, ({ pointerId }) => this.pointers.delete(pointerId));
    const swallowAfterDrag = (event: MouseEvent) => {
      if (event.detail > 0 && this.travelled > DRAG_PIXELS) event.stopPropagation();
    };
    frame.addEventListener("click", swallowAfterDrag, { capture: true });
  }

  /** Shows all of a picture. Given `focus`, it stays legible instead, and shows that box and as much more as fits. */
  fit({ width, height }: Pick<Box, "width" | "height">, focus?: Box): void {
    const { clientWidth, clientHeight } = this.frame;
    const whole = Math.min((clientWidth - 2 * MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    const scale = focus && whole < ZOOM.legible ? ZOOM.comfortable : clamp(whole, ZOOM.least, ZOOM.largestFit);
    const place = (room: number, size: number, middle: number) =>
      size * scale <= room
        ? (room - size * scale) / 2
        : clamp(room / 2 - middle * scale, room - size * scale - MARGIN, MARGIN);
    const middle = focus ? centreOf(focus) : { x: width / 2, y: height / 2 };
    this.set(place(clientWidth, width, middle.x), place(clientHeight, height, middle.y), scale);
  }

  /** Moves no further than it takes to show a box. */
  reveal({ x, y, width, height }: Box): void {
    const { frame, scale } = this;
    const place = (at: number, room: number, start: number, size: number) =>
      Math.max(Math.min(at, room - MARGIN - (start + size) * scale), MARGIN - start * scale);
    this.set(place(this.x, frame.clientWidth, x, width), place(this.y, frame.clientHeight, y, height), scale);
  }

  /** Keeps a box where it is on the screen, though a new layout has moved it. */
  follow(before: Box, after: Box): void {
    this.pan((before.x - after.x) * this.scale, (before.y - after.y) * this.scale);
  }

  pan(right: number, down: number): void {
    this.set(this.x + right, this.y + down, this.scale);
  }

  zoom(factor: number, about: Point = { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 }): void {
    const scale = clamp(this.scale * factor, ZOOM.least, ZOOM.most);
    const ratio = scale / this.scale;
    this.set(about.x - (about.x - this.x) * ratio, about.y - (about.y - this.y) * ratio, scale);
  }

  private set(x: number, y: number, scale: number): void {
    [this.x, this.y, this.scale] = [x, y, scale];
    this.world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  private within({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** A pinch on a touchpad arrives as the wheel with Ctrl. */
  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    if (event.ctrlKey || event.metaKey)
      this.zoom(Math.exp(-clamp(event.deltaY * unit, -25, 25) / 100), this.within(event));
    else this.pan(-event.deltaX * unit, -event.deltaY * unit);
  }

  private onMove(event: PointerEvent): void {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const after = this.within(event);
    this.travelled += distance(before, after);
    this.pointers.set(event.pointerId, after);
    if (this.travelled <= DRAG_PIXELS) return;
    this.frame.setPointerCapture(event.pointerId);
    const other = [...this.pointers.values()].find((point) => point !== after);
    if (other) this.zoom(distance(after, other) / Math.max(distance(before, other), 1), other);
    else this.pan(after.x - before.x, after.y - before.y);
  }
}

export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
