import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '@arcade/engine';

export interface Slowness {
  /** Half of it is added each way. */
  roundTripMs: number;
  /** Up to this much more, at random, on each piece that is sent, each way. No piece overtakes another. */
  jitterMs?: number;
  /** For the jitter. */
  seed?: number;
}

const HOST = '127.0.0.1';

/** A TCP proxy that delays all that passes through it, as a slow network does. It suits the MQTT and HTTP ports alike. */
export class SlowLink {
  private readonly server = createServer({ noDelay: true, allowHalfOpen: true }, (socket) => this.accept(socket));
  private readonly sockets = new Set<Socket>();
  private readonly random: Random;

  private constructor(
    private readonly targetPort: number,
    private readonly slowness: Slowness,
  ) {
    this.random = new Random(slowness.seed ?? 1);
  }

  /** Listens on a free port of this machine, and passes each connection on to the given one. */
  static async to(port: number, slowness: Slowness): Promise<SlowLink> {
    const link = new SlowLink(port, slowness);
    await once(link.server.listen(0, HOST), 'listening');
    return link;
  }

  /** Where to connect. */
  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  /** Cuts every connection, and stops listening. */
  async close(): Promise<void> {
    for (const socket of this.sockets) socket.destroy();
    await once(this.server.close(), 'close');
  }

  private accept(near: Socket): void {
    const far = connect({ host: HOST, port: this.targetPort, noDelay: true, allowHalfOpen: true });
    this.carry(near, far);
    this.carry(far, near);
  }

  /** One direction. The end of a connection, clean or not, travels as slowly as its data. */
  private carry(from: Socket, to: Socket): void {
    const { roundTripMs, jitterMs = 0 } = this.slowness;
    let previous: Promise<unknown> = Promise.resolve();
    const later = (deliver: () => unknown): void => {
      const delayMs = roundTripMs / 2 + this.random.below(jitterMs + 1);
      previous = Promise.all([previous, delayMs > 0 && sleep(delayMs)]).then(deliver);
    };
    this.sockets.add(from);
    from.on('data', (piece) => later(() => to.write(piece)));
    from.on('end', () => later(() => to.end()));
    from.on('error', () => later(() => to.destroy()));
    from.on('close', () => this.sockets.delete(from));
  }
}
