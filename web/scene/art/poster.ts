import { loadMap } from "../../../game/shared/map";
import { paintPlayer } from "./figures";
import { NIGHT } from "./palette";
import { disc, line, newPen, shape } from "./pen";
import { paintTiles } from "./tiles";

const METRES = 16;
const PIXELS_PER_METRE = 64;
const EYE = { x: 6.2, y: 9.2 };
const SET = [
  "..#,,,,,,,,,#...",
  "..#,,X,,,,,,#...",
  "..#,,,,,,OO,#...",
  "..###..######...",
  "................",
  "....X...........",
  "...XX.......O...",
  "................",
  "................",
  ".........##.....",
  ".........##.....",
  "..O......##..X..",
  "................",
  "......XX........",
  "####........####",
  ",,,#........#,,,",
];

/** The front page's picture, made with the game's own painters: one enemy in the light, and one behind the wall. */
export function paintPoster(): HTMLCanvasElement {
  const world = loadMap({ version: 1, name: "poster", theme: "desert", rows: SET });
  const pen = newPen(METRES * PIXELS_PER_METRE, METRES * PIXELS_PER_METRE);
  const figure = (team: number, weapon: "rifle" | "shotgun" | "smg", x: number, y: number, angle: number): void => {
    disc(pen, x + 0.1, y + 0.14, 0.62, "#141a2948");
    pen.save();
    pen.translate(x, y);
    pen.rotate(angle);
    pen.scale(1.25, 1.25);
    paintPlayer(pen, team, weapon);
    pen.restore();
  };
  pen.scale(PIXELS_PER_METRE, PIXELS_PER_METRE);
  paintTiles(pen, world, 0, 0, METRES);
  figure(2, "shotgun", 11.9, 10.6, -1.9);

  pen.beginPath();
  pen.rect(0, 0, METRES, METRES);
  for (let ray = 0; ray < 1440; ray++) {
    const [dx, dy] = [Math.cos((ray * Math.PI) / 720), Math.sin((ray * Math.PI) / 720)];
    const metres = world.grid.cast(EYE.x, EYE.y, dx, dy, METRES) + 0.45;
    pen[ray === 0 ? "moveTo" : "lineTo"](EYE.x + dx * metres, EYE.y + dy * metres);
  }
  pen.fillStyle = `${NIGHT}b0`;
  pen.fill("evenodd");

  figure(2, "smg", 10.2, 5.6, 2.5);
  figure(1, "rifle", EYE.x, EYE.y, -0.7);
  line(pen, [7.9, 7.77, 9.2, 6.67], "#fff6c9", 0.07);
  shape(pen, [7.42, 8.17, 7.45, 7.72, 7.68, 7.85, 8.2, 7.52, 7.8, 7.99, 7.88, 8.24], "#fff2b0");
  const edge = pen.createRadialGradient(8, 8, 3.5, 8, 8, 7.9);
  edge.addColorStop(0, `${NIGHT}00`);
  edge.addColorStop(1, NIGHT);
  pen.fillStyle = edge;
  pen.fillRect(0, 0, METRES, METRES);
  return pen.canvas;
}
