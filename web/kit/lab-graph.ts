export interface Trace {
  readonly label: string;
  readonly unit: string;
  readonly colour: string;
  /** The top of its scale, unless a sample is higher. */
  readonly ceiling: number;
}

const SAMPLES = 100;
const WIDTH = 200;
const HEIGHT = 44;

/** The recent past of one figure, as a filled line. */
export class LabGraph {
  readonly canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  readonly #samples: number[] = [];

  constructor(readonly trace: Trace) {}

  add(sample: number): void {
    if (this.#samples.push(sample) > SAMPLES) this.#samples.shift();
  }

  draw(): void {
    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    const top = Math.max(this.trace.ceiling, ...this.#samples);
    const xOf = (index: number): number => WIDTH - ((this.#samples.length - 1 - index) * WIDTH) / (SAMPLES - 1);
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    pen.beginPath();
    this.#samples.forEach((sample, index) =>
      pen.lineTo(xOf(index), HEIGHT - 2 - (Math.max(0, sample) / top) * (HEIGHT - 4)),
    );
    pen.strokeStyle = this.trace.colour;
    pen.lineWidth = 2;
    pen.stroke();
    pen.lineTo(WIDTH, HEIGHT);
    pen.lineTo(xOf(0), HEIGHT);
    pen.fillStyle = `${this.trace.colour}33`;
    pen.fill();
  }
}
