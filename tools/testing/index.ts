// `sightline/testing`: a real room and real clients under virtual time, for any test runner.
export { TestMatch } from "./match";
export type { TestPlayer } from "./player";
