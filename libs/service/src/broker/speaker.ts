import { Aedes } from 'aedes';
import { writeToStream } from 'mqtt-packet';

// Or the first packet written makes 65,536 buffers, which every full collection then has to visit.
writeToStream.cacheNumbers = false;

type Done = (error?: Error) => void;

/**
 * aedes with its own routing taken out. It would match every message, and a report under $SYS of every login,
 * subscription and logout, against filters that deliver nothing here; and it obeys what it hears under $SYS.
 */
export class Speaker extends Aedes {
  override publish(_packet: unknown, clientOrDone: unknown, done?: Done): void {
    (typeof clientOrDone === 'function' ? (clientOrDone as Done) : done)?.();
  }

  override subscribe(_filter: string, _deliver: unknown, done?: Done): void {
    done?.();
  }

  override unsubscribe(_filter: string, _deliver: unknown, done?: Done): void {
    done?.();
  }
}
