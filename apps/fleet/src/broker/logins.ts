import { downTopic, EVENTS_PREFIX, EVENTS_USER, GUEST_PREFIX, upTopic } from '@arcade/protocol';
import { Registry, Secrets } from '@arcade/service';
import { Injectable } from '@nestjs/common';

export interface Login {
  password: string;
  /** The prefix of the topics that it may read. */
  reads: string;
  /** The prefix of those that it may write, if any. */
  writes?: string;
}

/** Who may use an outside broker. Guests may not: their connections end in the gateway. */
@Injectable()
export class Logins {
  constructor(
    private readonly registry: Registry,
    private readonly secrets: Secrets,
  ) {}

  /** Everyone who could have a login, a suspended box included. */
  users(): string[] {
    return [EVENTS_USER, ...this.registry.all().map(({ id }) => id)];
  }

  of(user: string): Login | undefined {
    if (user === EVENTS_USER) return { password: this.secrets.eventsToken, reads: EVENTS_PREFIX };
    const box = this.registry.get(user);
    if (!box || box.suspendedUntil !== null || user.startsWith(GUEST_PREFIX)) return undefined;
    return { password: this.secrets.tokenOf(box), reads: downTopic(user, ''), writes: upTopic(user, '') };
  }

  /** Changes whenever the login does, and gives its password away to nobody. */
  fingerprintOf(user: string): string | undefined {
    const login = this.of(user);
    return login && this.secrets.sign('login', JSON.stringify(login));
  }
}

/** Brings one kind of broker in line with the logins. */
export interface LoginKeeper {
  /** Notes that these users' logins may have changed. */
  note(users: string[]): void;
  /** Does what is outstanding, and throws if the broker could not be reached. */
  catchUp(): Promise<void>;
}
