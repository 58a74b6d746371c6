// The floor under any room: on the same host, it takes messages and sends some, and does nothing else.
/* global setTimeout */
import { Server } from "partyserver";

/** Like a real room, it wakes only when it has something to send. */
const WAKE_MS = 1000 / 30;

/** A room's name is `bare-FRAMES-BYTES-N`: how many frames a second it sends each client, and of what size. */
export class Main extends Server {
  #sockets = new Set();
  #timer;
  #wakeAtMs = 0;
  #owed = 0;

  onConnect(socket) {
    this.#sockets.add(socket);
    if (this.#timer !== undefined) return;
    this.#wakeAtMs = Date.now();
    this.#run();
  }

  onMessage() {}

  onClose(socket) {
    this.#sockets.delete(socket);
  }

  #run() {
    const [, framesPerSecond, bytes] = this.name.split("-").map(Number);
    for (; this.#wakeAtMs <= Date.now(); this.#wakeAtMs += WAKE_MS) {
      for (this.#owed += framesPerSecond / 30; this.#owed >= 1; this.#owed--)
        for (const socket of this.#sockets) if (socket.readyState === 1) socket.send(new Uint8Array(bytes));
    }
    const delayMs = Math.max(0, Math.ceil(this.#wakeAtMs - Date.now()));
    this.#timer = this.#sockets.size > 0 ? setTimeout(() => this.#run(), delayMs) : undefined;
  }
}

/** The configuration binds one. */
export class Lobby extends Server {}

export default {
  fetch(request, { Main: rooms }) {
    const name = new URL(request.url).pathname.split("/").at(-1);
    const headers = { "x-partykit-room": name, upgrade: "websocket" };
    return rooms.get(rooms.idFromName(name)).fetch("https://sightline.invalid/", { headers });
  },
};
