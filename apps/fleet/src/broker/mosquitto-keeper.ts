import type { Bus } from '@arcade/service';
import { type Answer, type Command, DynamicSecurity } from './dynamic-security';
import type { LoginKeeper, Logins } from './logins';

/** Marks the clients that are ours to change. An operator's own are left alone. */
const OWNER = 'arcade-fleet';
const COMPARE_EVERY_MS = 60_000;

interface StoredClient {
  username: string;
  textname?: string;
  textdescription?: string;
}

function check(answers: Answer[]): Answer[] {
  const failed = answers.find(({ error }) => error && !/^(Client|Role) not found/.test(error));
  if (failed) throw new Error(`Mosquitto refused ${failed.command}: ${failed.error}.`);
  return answers;
}

/** Keeps a client in Mosquitto for each login. Each has a role of its own, since 2.0 has no patterns by user name. */
export class MosquittoKeeper implements LoginKeeper {
  private readonly plugin: DynamicSecurity;
  /** The fingerprint of each login that the broker has. */
  private stored = new Map<string, string | undefined>();
  private readonly outstanding = new Set<string>();
  private compareAt = 0;

  constructor(
    bus: Bus,
    private readonly logins: Logins,
  ) {
    this.plugin = new DynamicSecurity(bus);
    // It may have come back without its volume.
    bus.onReconnect(() => (this.compareAt = 0));
  }

  note(users: string[]): void {
    for (const user of users) this.outstanding.add(user);
  }

  async catchUp(): Promise<void> {
    try {
      if (performance.now() >= this.compareAt) await this.compare();
      for (const user of this.outstanding) {
        this.outstanding.delete(user);
        await this.update(user);
      }
    } catch (error) {
      this.compareAt = 0;
      throw error;
    }
  }

  private async compare(): Promise<void> {
    this.compareAt = performance.now() + COMPARE_EVERY_MS;
    const [answer] = check(await this.plugin.send([{ command: 'listClients', verbose: true }]));
    const ours = (answer?.data as { clients: StoredClient[] }).clients.filter(({ textname }) => textname === OWNER);
    this.stored = new Map(ours.map(({ username, textdescription }) => [username, textdescription]));
    this.note([...this.stored.keys(), ...this.logins.users()]);
  }

  /** One login at a time: Mosquitto rewrites its whole file for each command, and routes nothing meanwhile. */
  private async update(username: string): Promise<void> {
    const fingerprint = this.logins.fingerprintOf(username);
    if (fingerprint === this.stored.get(username)) return;

    const rolename = `${OWNER}/${username}`;
    const login = this.logins.of(username);
    // Deleting a client also disconnects it.
    const commands: Command[] = [
      { command: 'deleteClient', username },
      { command: 'deleteRole', rolename },
    ];
    if (login) {
      const { password, reads, writes } = login;
      const acls = [{ acltype: 'subscribePattern', topic: `${reads}#`, allow: true }];
      if (writes) acls.push({ acltype: 'publishClientSend', topic: `${writes}#`, allow: true });
      const labels = { textname: OWNER, textdescription: fingerprint };
      commands.push(
        { command: 'createRole', rolename, acls },
        { command: 'createClient', username, password, roles: [{ rolename }], ...labels },
      );
    }
    check(await this.plugin.send(commands));
    if (login) this.stored.set(username, fingerprint);
    else this.stored.delete(username);
  }
}
