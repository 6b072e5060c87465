/** How far the camera leans toward the pointer, and with the phone. */

/** The seconds in which a lean covers most of its way. */
const EASING = 0.15;
/** The turn of a phone, in degrees, that gives the full `tilt`. */
const FULL_TILT = 25;

const clamped = (share: number) => Math.min(Math.max(share, -1), 1);

/** Follows the pointer and the phone, each by up to a number of scene units. */
export class Lean {
  /** In scene units. */
  readonly offset = [0, 0] as [number, number];

  private pointing = [0, 0];
  private tilting = [0, 0];
  /** How the phone was held at first, or when its screen last turned. */
  private level: { beta: number; gamma: number; angle: number } | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly pointer: number,
    private readonly tilt: number,
    onChange: () => void,
    signal: AbortSignal,
  ) {
    const options = { signal, passive: true };
    // A background lies under other elements, and gets no events of its own.
    if (pointer) addEventListener("pointermove", (at) => (this.point(at), onChange()), options);
    if (tilt) addEventListener("deviceorientation", (to) => (this.turn(to), onChange()), options);
  }

  /** The furthest that it can lean along an axis. */
  get reach(): number {
    return Math.abs(this.pointer) + Math.abs(this.tilt);
  }

  /** Eases toward where it should be. With `Infinity` seconds it goes all the way. */
  update(seconds: number): void {
    for (const axis of [0, 1] as const) {
      const target = this.pointer * this.pointing[axis]! + this.tilt * this.tilting[axis]!;
      this.offset[axis] = target + (this.offset[axis] - target) * Math.exp(-seconds / EASING);
    }
  }

  private point({ clientX, clientY }: PointerEvent): void {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    if (!width || !height) return;
    const shares = [(clientX - x) / width, (clientY - y) / height];
    this.pointing = shares.map((share) => clamped(2 * share - 1));
  }

  private turn({ beta, gamma }: DeviceOrientationEvent): void {
    if (beta === null || gamma === null) return;
    const angle = screen.orientation?.angle ?? 0;
    if (this.level?.angle !== angle) this.level = { beta, gamma, angle };
    const [right, down] = [gamma - this.level.gamma, beta - this.level.beta];
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const onScreen = [right * cos + down * sin, down * cos - right * sin];
    this.tilting = onScreen.map((degrees) => clamped(degrees / FULL_TILT));
  }
}
