import { encode } from "uqr";
import { element, setText } from "../../kit/dom";
import { shareLink } from "../../kit/screen";
import type { Sheet } from "../panel";
import { button, svg } from "../parts";
import { words } from "../words";
import type { Desk } from "./desk";

function qrCode(text: string): SVGSVGElement {
  const { data, size } = encode(text, { border: 3 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return svg(`0 0 ${size} ${size}`, path, "qr");
}

export function inviteSheet({ code }: Desk): Sheet {
  return {
    name: "invite",
    title: words.invite,
    build() {
      const link = `${location.origin}/?room=${code.toLowerCase()}`;
      const field = element("input", {
        readonly: true,
        value: link,
        "aria-label": words.share,
        onfocus: () => field.select(),
      });
      const share = button(
        "primary",
        () => void shareLink(link).then((outcome) => setText(share, words.shared[outcome])),
        words.share,
      );
      return [
        qrCode(link),
        element("div", {}, element("p", {}, words.inviteHelp), element("code", {}, code.toUpperCase()), field, share),
      ];
    },
  };
}
