import type { LoginKeeper, Logins } from './logins';

const CONNECT_WITHIN_MS = 3000;

/**
 * RabbitMQ asks about a login as it connects, and never again. To end a connection whose login is gone, this connects
 * for a moment under its client id, at which MQTT makes the whole cluster drop the older one.
 */
export class RabbitMqKeeper implements LoginKeeper {
  private readonly fingerprints: Map<string, string | undefined>;
  private readonly revoked = new Set<string>();

  constructor(
    private readonly nodeUrls: string[],
    private readonly logins: Logins,
  ) {
    this.fingerprints = new Map(logins.users().map((user) => [user, logins.fingerprintOf(user)]));
  }

  note(users: string[]): void {
    for (const user of users) {
      const [before, now] = [this.fingerprints.get(user), this.logins.fingerprintOf(user)];
      if (before && before !== now) this.revoked.add(user);
      if (now) this.fingerprints.set(user, now);
      else this.fingerprints.delete(user);
    }
  }

  async catchUp(): Promise<void> {
    for (const user of this.revoked) {
      await this.evict(user);
      this.revoked.delete(user);
    }
  }

  private async evict(clientId: string): Promise<void> {
    const { default: mqtt } = await import('mqtt');
    const first = new URL(this.nodeUrls[0] ?? '');
    const login = { username: decodeURIComponent(first.username), password: decodeURIComponent(first.password) };
    const options = { ...login, clientId, reconnectPeriod: 0, connectTimeout: CONNECT_WITHIN_MS };
    for (const url of this.nodeUrls) {
      const client = await mqtt.connectAsync(url, { ...options }, false).catch(() => undefined);
      if (client) return client.endAsync(true);
    }
    throw new Error('No node at ARCADE_MQTT_URL answers.');
  }
}
