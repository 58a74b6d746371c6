/** A place in metres: x to the right, y down. */
export interface Point {
  x: number;
  y: number;
}

/** Like `Math.hypot`, with the same bits in every browser. */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(a: Point, b: Point): number {
  return length(b.x - a.x, b.y - a.y);
}

/** How far a ray with the unit direction (dx, dy) runs before it touches the circle: 0 inside it, Infinity on a miss. */
export function rayToCircle(from: Point, dx: number, dy: number, centre: Point, radius: number): number {
  const toX = centre.x - from.x;
  const toY = centre.y - from.y;
  const outside = toX * toX + toY * toY - radius * radius;
  if (outside <= 0) return 0;
  const along = toX * dx + toY * dy;
  const discriminant = along * along - outside;
  return along < 0 || discriminant < 0 ? Infinity : along - Math.sqrt(discriminant);
}
