/** How far the page's text has moved past a canvas. */

/** How the camera follows a scroll. A layer with a `parallax` of 1 moves with the text. */
export interface ScrollOptions {
  /** What scrolls. Default: the page. */
  element?: Element;
  /** Whether scrolling down moves the camera to the right. */
  sideways?: boolean;
}

/** Follows one canvas, be it fixed, sticky or scrolled with the text. All is in CSS pixels. */
export class ScrollTracker {
  /** How far the text has moved left and up across the canvas. */
  readonly passed = [0, 0] as [number, number];
  /** How much of the canvas has scrolled out of sight at the top. */
  hidden = 0;

  /** Where the canvas would stand with nothing scrolled. */
  private rest: number[] | undefined;
  private lastScroll: number[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly options: ScrollOptions,
  ) {}

  /** Measures the page as it is now. */
  update(): void {
    const { element, sideways } = this.options;
    const scroll = element ? [element.scrollLeft, element.scrollTop] : [scrollX, scrollY];
    if (sideways) return void (this.passed[0] = scroll[0]! + scroll[1]!);
    const { x, y, width } = this.canvas.getBoundingClientRect();
    if (!width) return;
    const frame = element === document.scrollingElement ? null : element?.getBoundingClientRect();
    const place = [x - (frame?.x ?? 0), y - (frame?.y ?? 0)];
    const moved = place.map((at, axis) => at + scroll[axis]!);
    this.rest ??= this.scrollsWithText() ? moved : place;
    for (const axis of [0, 1] as const) {
      // A canvas that moves without a scroll has a new place in the layout.
      if (scroll[axis] === this.lastScroll[axis])
        this.rest[axis] = moved[axis]! - this.passed[axis];
      else this.passed[axis] = moved[axis]! - this.rest[axis]!;
    }
    this.lastScroll = scroll;
    this.hidden = Math.max(Math.min(this.rest[1]!, 0) - place[1]!, 0);
  }

  private scrollsWithText(): boolean {
    const scroller = this.options.element ?? document.documentElement;
    for (let node: Node | null = this.canvas; node !== scroller;) {
      if (!node) return false;
      if (node instanceof Element && getComputedStyle(node).position === "fixed") return false;
      node = node instanceof ShadowRoot ? node.host : node.parentNode;
    }
    return true;
  }
}
