import { INK } from "./palette";

export type Pen = CanvasRenderingContext2D;

const FONT = '"Arial Rounded MT Bold", "Trebuchet MS", system-ui, sans-serif';

export function newPen(width: number, height: number): Pen {
  // Kept in main memory: these are read back as textures, and a canvas on the GPU is wiped when that resets.
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", {
    willReadFrequently: true,
  });
  if (!pen) throw new Error("This browser cannot draw on a canvas");
  return pen;
}

function finish(pen: Pen, fill: string, outline: number): void {
  pen.fillStyle = fill;
  pen.fill();
  if (outline === 0) return;
  pen.lineWidth = outline;
  pen.lineJoin = "round";
  pen.strokeStyle = INK;
  pen.stroke();
}

export function disc(pen: Pen, x: number, y: number, radius: number, fill: string, outline = 0): void {
  oval(pen, x, y, radius, radius, fill, outline);
}

export function oval(pen: Pen, x: number, y: number, across: number, down: number, fill: string, outline = 0): void {
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  finish(pen, fill, outline);
}

export function box(pen: Pen, x: number, y: number, width: number, height: number, fill: string, outline = 0): void {
  pen.beginPath();
  pen.rect(x, y, width, height);
  finish(pen, fill, outline);
}

/** `points` is x, y, x, y and so on. */
export function shape(pen: Pen, points: readonly number[], fill: string, outline = 0): void {
  trace(pen, points);
  pen.closePath();
  finish(pen, fill, outline);
}

export function line(pen: Pen, points: readonly number[], colour: string, width: number): void {
  trace(pen, points);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke();
}

/** White, outlined text around (x, y), squeezed if it would reach past 0 on the left. */
export function write(pen: Pen, text: string, x: number, y: number, sizePx: number): void {
  Object.assign(pen, { font: `800 ${sizePx}px ${FONT}`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { lineJoin: "round", lineWidth: sizePx / 4, strokeStyle: INK, fillStyle: "#fff" });
  pen.strokeText(text, x, y, 2 * x - sizePx / 4);
  pen.fillText(text, x, y, 2 * x - sizePx / 4);
}

function trace(pen: Pen, points: readonly number[]): void {
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
}
