// Colyseus with a room for each box, at its cheapest: no state to patch, and raw bytes under one-byte types both ways.
import { announce, PongBox, port } from './pong';

interface Client {
  sendBytes(type: number, bytes: Uint8Array): void;
}

/** As much of Colyseus as is used here. It is installed only when the benchmark runs, so its types are not at hand. */
interface Colyseus {
  Room: new () => {
    patchRate: number;
    onMessageBytes(type: number, handle: (client: Client, bytes: Uint8Array) => void): void;
  };
  Server: new (options: object) => {
    define(name: string, room: unknown): void;
    listen(port: number, host: string, backlog: number): Promise<void>;
  };
  WebSocketTransport: new (options: object) => unknown;
}

const load = (name: string): Promise<Colyseus> => import(`@colyseus/${name}`) as Promise<Colyseus>;
const [{ Room, Server }, { WebSocketTransport }] = await Promise.all([load('core'), load('ws-transport')]);

class PongRoom extends Room {
  maxClients = 1;
  private box: PongBox | undefined;

  onCreate(): void {
    // With patches turned off altogether, a room ticks its clock 60 times a second instead.
    this.patchRate = 60_000;
    this.onMessageBytes(0, (_, [up, down]) => this.box?.button({ name: up ? 'up' : 'down', down: down === 1 }));
  }

  onJoin(client: Client): void {
    this.box = new PongBox((frame) => client.sendBytes(0, frame));
  }

  onLeave(): void {
    this.box?.stop();
  }
}

const transport = new WebSocketTransport({ pingInterval: 0, perMessageDeflate: false });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('pong', PongRoom);
await server.listen(port, '127.0.0.1', 4096);
announce();
