// A relay that makes loopback a slow line, for pages and their sockets alike.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const PACKET_BYTES = 1460;

/** All connections share the bandwidth, and each new one costs a round trip, as TCP's does. */
export async function slowLine(port, { bitsPerSecond, roundTripMs }) {
  const sockets = new Set();
  const [up, down] = [{ freeAt: 0 }, { freeAt: 0 }];

  function relay(from, to, direction, notBefore) {
    let queue = Promise.resolve();
    function later(bytes, deliver) {
      const start = Math.max(direction.freeAt, performance.now());
      direction.freeAt = start + (bytes * 8000) / bitsPerSecond;
      const due = Math.max(direction.freeAt, notBefore) + roundTripMs / 2;
      queue = queue
        .then(() => due > performance.now() && sleep(due - performance.now()))
        .then(deliver);
    }
    sockets.add(from);
    from.on("data", (data) => {
      for (let at = 0; at < data.length; at += PACKET_BYTES) {
        const packet = data.subarray(at, at + PACKET_BYTES);
        later(packet.length, () => to.write(packet));
      }
    });
    from.on("error", () => from.destroy());
    from.on("close", () => later(0, () => to.end()));
  }

  const listener = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    relay(near, far, up, performance.now() + roundTripMs);
    relay(far, near, down, 0);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  function hangUp() {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  }
  function close() {
    hangUp();
    listener.close();
  }
  return { port: listener.address().port, hangUp, close };
}
