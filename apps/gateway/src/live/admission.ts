import { LIVE_REFUSED } from '@arcade/protocol';
import { Keys, TOO_MANY_GUESSES } from '@arcade/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { WebSocket } from 'ws';
import type { Visit } from '../sockets';
import { TRY_AGAIN_LATER } from './greeting';

const CHECK_EVERY_MS = 1000;

/** Lets readers into the feeds that need a token, and keeps them there only for as long as it holds. */
@Injectable()
export class Admission implements OnModuleDestroy {
  private readonly readers = new Map<WebSocket, () => number | undefined>();
  private readonly checking = setInterval(() => this.check(), CHECK_EVERY_MS).unref();

  constructor(private readonly keys: Keys) {}

  onModuleDestroy(): void {
    clearInterval(this.checking);
  }

  /**
   * Says whether a reader may come in, and closes its socket if not.
   * @param guess Counts against the reader's address, if it is refused and was never a key.
   * @param closeCode Gives none for as long as the reader may stay.
   */
  admit({ socket, address }: Visit, guess: string | undefined, closeCode: () => number | undefined): boolean {
    const { keys } = this;
    if (keys.guesses.isBarred(address)) {
      socket.close(TRY_AGAIN_LATER, TOO_MANY_GUESSES);
      return false;
    }
    if (closeCode() !== undefined) {
      if (guess && !keys.authenticate(guess) && !keys.endOf(guess)) keys.guesses.failed(address);
      socket.close(LIVE_REFUSED, 'That token does not open this feed.');
      return false;
    }
    if (socket.readyState !== socket.OPEN) return false;
    this.readers.set(socket, closeCode);
    socket.once('close', () => this.readers.delete(socket));
    return true;
  }

  check(): void {
    for (const [socket, closeCode] of this.readers) {
      const code = closeCode();
      if (code !== undefined) socket.close(code, 'What that token opens has changed.');
    }
  }
}
