// `sightline/client`: a player's side of a game, with no DOM. A page usually gets its client from `sightline/kit`.
export type { Client, Frame } from "../client/client";
export { connect } from "./connect";
