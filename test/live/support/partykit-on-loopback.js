// `partykit dev` listens on every address and has no flag for that. Loaded before it, this keeps it on loopback.
import { createRequire } from "node:module";
import { Server } from "node:net";

const host = "127.0.0.1";
const require = createRequire(process.argv[1]);
const miniflare = require("miniflare");

require.cache[require.resolve("miniflare")].exports = {
  ...miniflare,
  Miniflare: class extends miniflare.Miniflare {
    constructor(options) {
      super({ ...options, host });
    }

    setOptions(options) {
      return super.setOptions({ ...options, host });
    }
  },
};

const { listen } = Server.prototype;
Server.prototype.listen = function (port, ...rest) {
  const hasNoHost = typeof port === "number" && typeof rest[0] !== "string";
  return listen.call(this, port, ...(hasNoHost ? [host] : []), ...rest.filter((argument) => argument !== undefined));
};
