import type { ShooterEvent } from "../shared/schema";

/**
 * What a recording keeps of the events that are sent seat by seat. Shots and blasts are recorded as they truly were,
 * where they happen. Sounds are left out: a viewer knows everyone.
 */
export function recordedFor(event: ShooterEvent): "everyone" | "seat" | undefined {
  switch (event.type) {
    case "hit":
    case "hurt":
      return "seat";
    case "chat":
      return event.teamOnly || event.dead ? undefined : "everyone";
    default:
      return undefined;
  }
}
