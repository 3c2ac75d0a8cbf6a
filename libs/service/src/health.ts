import type { StorageWatch } from './storage-watch';
import { within } from './within';

const CHECK_WITHIN_MS = 2000;

/** Says whether something that the process needs is working. To throw, or to take too long, is to say no. */
type Check = () => boolean | Promise<boolean>;

export interface HealthReport {
  status: 'ok' | 'down';
  checks: Record<string, 'up' | 'down'>;
  /** What is wrong with the storage, or soon will be, and the mend. */
  message?: string;
}

/** What `GET /health` reports. The broker, the database and its storage are always checked; a service may add its own. */
export class Health {
  private readonly checks = new Map<string, { check: Check; vital: boolean }>();

  constructor(private readonly storage: Pick<StorageWatch, 'problem' | 'failure'>) {
    this.add('storage', () => storage.failure === undefined);
  }

  /** A check that is not `vital` is reported, but leaves the status `ok`. */
  add(name: string, check: Check, { vital = true } = {}): void {
    this.checks.set(name, { check, vital });
  }

  async report(): Promise<HealthReport> {
    const results = await Promise.all(
      [...this.checks].map(async ([name, { check, vital }]) => ({
        name,
        vital,
        up: await within(CHECK_WITHIN_MS, check).catch(() => false),
      })),
    );
    return {
      status: results.every(({ up, vital }) => up || !vital) ? 'ok' : 'down',
      checks: Object.fromEntries(results.map(({ name, up }) => [name, up ? 'up' : 'down'])),
      message: this.storage.problem?.message,
    };
  }
}
