// The load generator's Socket.IO client. It reads into one shared buffer and decodes a frame once
// for all the sockets that get it, so that a thousand of them cost less than the server does.
import { randomBytes, randomUUID } from "node:crypto";
import { connect } from "node:net";

const READ_BUFFER = Buffer.allocUnsafe(1 << 20);
const NOTHING = Buffer.alloc(0);
const ENTRIES = Buffer.from('42["entries"');
const SEQ = Buffer.from('"seq":');

/** What the sockets of one table share: decoded frames, and who is waiting for which entry. */
export class Room {
  clients = [];
  #decoded = new Map();
  #awaited = null;

  decode(frame) {
    const at = frame.indexOf(SEQ) + SEQ.length;
    const key = frame.length + frame.latin1Slice(at, at + 12);
    let batch = this.#decoded.get(key);
    if (!batch) {
      const entries = JSON.parse(frame.utf8Slice(2))[1];
      const seqs = entries.map((entry) => entry.seq);
      const unbroken = seqs.every((seq, index) => seq === seqs[0] + index);
      batch = { seqs, unbroken, mark: entries.at(-1).mark };
      if (this.#decoded.size > 2000) this.#decoded.clear();
      this.#decoded.set(key, batch);
    }
    return batch;
  }

  /** Resolves once every client has the entry, or after the wait. */
  allHave(seq, waitMs = 30_000) {
    const behind = new Set(this.clients.filter((client) => client.open && client.seq < seq));
    if (!behind.size) return Promise.resolve();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, waitMs);
      const done = () => resolve(clearTimeout(timer));
      this.#awaited = { seq, behind, done };
    });
  }

  moved(client) {
    const awaited = this.#awaited;
    if (!awaited || (client.open && client.seq < awaited.seq)) return;
    if (awaited.behind.delete(client) && !awaited.behind.size) awaited.done();
  }

  /** Deliveries up to that entry that never came, and those that came again or out of order. */
  faults(seq) {
    const sum = (count) => this.clients.reduce((total, client) => total + count(client), 0);
    return {
      lost: sum((client) => client.skipped + Math.max(0, seq - client.seq)),
      duplicated: sum((client) => client.repeated),
    };
  }

  close() {
    for (const client of this.clients.splice(0)) client.close();
  }
}

export class Client {
  open = true;
  seq = 0;
  mark = "";
  skipped = 0;
  repeated = 0;
  #socket;
  #room;
  #auth;
  #upgraded = false;
  #unread = NOTHING;
  #acks = new Map();
  #sent = 0;
  #joining = resolvers();

  /** Resolves at the snapshot or, when resuming, at the first entries. */
  static async join(port, room, auth) {
    const client = new this(port, room, auth);
    room.clients.push(client);
    await client.#joining.promise;
    return client;
  }

  constructor(port, room, auth) {
    this.#room = room;
    this.#auth = auth;
    this.seq = auth.after ?? 0;
    const onread = { buffer: READ_BUFFER, callback: (size) => this.#read(size) };
    this.#socket = connect({ host: "127.0.0.1", port, noDelay: true, onread });
    this.#socket.on("error", (error) => this.#joining.reject(error));
    this.#socket.on("close", () => this.#closed());
    this.#socket.write(
      [
        "GET /socket.io/?EIO=4&transport=websocket HTTP/1.1",
        `Host: 127.0.0.1:${port}`,
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}`,
        // Browsers offer this, and a server that takes it pays in memory.
        "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits",
        "\r\n",
      ].join("\r\n"),
    );
  }

  /** Resolves to the acknowledgement. */
  emit(event, sent) {
    const number = ++this.#sent;
    this.#write(`42${number}${JSON.stringify([event, sent])}`);
    return new Promise((resolve, reject) => this.#acks.set(number, { resolve, reject }));
  }

  send(command) {
    return this.emit("command", { id: randomUUID(), ...command });
  }

  async does(command) {
    return accepted(await this.send(command));
  }

  close() {
    this.#socket.destroy();
  }

  parse(frame, start) {
    return JSON.parse(frame.utf8Slice(start));
  }

  #closed() {
    this.open = false;
    const error = new Error("The server closed a socket.");
    for (const waiting of [this.#joining, ...this.#acks.values()]) waiting.reject(error);
    this.#room.moved(this);
  }

  #write(text) {
    const size = Buffer.byteLength(text);
    const length = size < 126 ? [0x80 | size] : [0xfe, size >> 8, size & 0xff];
    if (size > 0xffff) throw new Error("This client sends at most 64 KiB a message.");
    // A mask of zeros leaves the payload as it is.
    const head = Buffer.from([0x81, ...length, 0, 0, 0, 0]);
    this.#socket.write(Buffer.concat([head, Buffer.from(text)]));
  }

  #read(size) {
    let data = READ_BUFFER.subarray(0, size);
    if (this.#unread.length) data = Buffer.concat([this.#unread, data]);
    let at = this.#upgraded ? 0 : this.#handshake(data);
    while (this.#upgraded && at + 2 <= data.length) {
      const short = data[at + 1];
      const extra = short < 126 ? 0 : short === 126 ? 2 : 8;
      const start = at + 2 + extra;
      if (start > data.length) break;
      const width = Math.min(extra, 4);
      const end = start + (extra ? data.readUIntBE(start - width, width) : short);
      if (end > data.length) break;
      if (data[at] === 0x81) this.#packet(data.subarray(start, end));
      at = end;
    }
    this.#unread = at < data.length ? Buffer.from(data.subarray(at)) : NOTHING;
  }

  #handshake(data) {
    const end = data.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    const head = data.latin1Slice(0, end);
    if (!head.startsWith("HTTP/1.1 101") || /permessage-deflate/i.test(head)) {
      this.#joining.reject(new Error(`Not a plain websocket: ${head}`));
    }
    this.#upgraded = true;
    return end + 4;
  }

  #packet(frame) {
    if (frame.length > ENTRIES.length && !ENTRIES.compare(frame, 0, ENTRIES.length)) {
      this.#received(this.#room.decode(frame));
      return;
    }
    const head = frame.latin1Slice(0, Math.min(frame.length, 20));
    if (head.startsWith("43")) {
      const body = head.indexOf("[");
      const number = Number(head.slice(2, body));
      this.#acks.get(number).resolve(this.parse(frame, body)[0]);
      this.#acks.delete(number);
    } else if (head.startsWith('42["snapshot"')) {
      ({ seq: this.seq, mark: this.mark } = this.parse(frame, 2)[1]);
      this.#joining.resolve();
      this.#room.moved(this);
    } else if (head.startsWith("44")) this.#joining.reject(new Error(frame.utf8Slice(2)));
    else if (head.startsWith("0")) this.#write(`40${JSON.stringify(this.#auth)}`);
    else if (head === "2") this.#write("3");
  }

  // Every roll in a workload is public, so each client must see every number once.
  #received({ seqs, unbroken, mark }) {
    if (unbroken && seqs[0] === this.seq + 1) this.seq += seqs.length;
    else {
      for (const seq of seqs) {
        if (seq <= this.seq) this.repeated += 1;
        else this.skipped += seq - this.seq - 1;
        this.seq = Math.max(this.seq, seq);
      }
    }
    this.mark = mark;
    if (this.#auth.after) this.#joining.resolve();
    this.#room.moved(this);
  }
}

/** Leaves answers and snapshots unread, since large ones would hold up the generator's own clock. */
export class Listener extends Client {
  parse() {
    return [{}, {}];
  }
}

export function accepted(ack) {
  if (!ack.ok) throw new Error(`Refused: ${ack.error.message}`);
  return ack.entry ?? ack.preview;
}

function resolvers() {
  const made = {};
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  return made;
}
