import type { ShooterEvent } from "../shared/schema";
import type { Seat } from "./types";

/** What a recording keeps of the events that are sent seat by seat. Sounds it leaves out: a viewer knows everyone. */
export function recordedFor(event: ShooterEvent, to: Seat): "everyone" | "seat" | undefined {
  switch (event.type) {
    case "shot":
      return event.shooter === to.id ? "everyone" : undefined;
    case "blast":
      return "everyone";
    case "hit":
    case "hurt":
      return "seat";
    case "chat":
      return event.teamOnly || event.dead ? undefined : "everyone";
    default:
      return undefined;
  }
}
