// Prints, as a line of JSON each, what the official client is told. It rolls on each connection.
import { io } from "socket.io-client";

const [url, token, roll] = process.argv.slice(2);
const say = (...news) => console.log(JSON.stringify(news));
const socket = io(url, {
  auth: { token },
  transports: ["websocket"],
  reconnectionDelay: 50,
  reconnectionDelayMax: 200,
  extraHeaders: { Origin: "https://foundry.example" },
  perMessageDeflate: { threshold: 0 },
});
socket.onAny(say);
socket.on("disconnect", (reason) => say("disconnect", reason));
socket.on("connect_error", (error) => socket.active || say("refused", error.message));
socket.on("connect", async () => {
  say("extensions", socket.io.engine.transport.ws.extensions);
  say("ack", await socket.emitWithAck("command", JSON.parse(roll)).catch(() => null));
});
