const { connect, createServer } = require("node:net");
const { pipeline } = require("node:stream");

const addressOf = (place) => (typeof place === "number" ? { host: "127.0.0.1", port: place } : { path: place });

/** Joins the socket to a port on loopback, or to a Unix socket. */
function join(socket, place) {
  pipeline(socket, connect(addressOf(place)), socket, () => socket.destroy());
}

exports.join = join;
exports.relay = (from, to) => createServer((socket) => join(socket, to)).listen(addressOf(from));
