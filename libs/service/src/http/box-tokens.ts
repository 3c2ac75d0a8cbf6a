import type { Registry } from '../registry/registry';
import type { Secrets } from '../secrets';
import { inTurns } from '../turns';

const MAX_TOKENS = 50_000;

/**
 * The tokens that boxes have or lately had: a tab that wakes up still sends that of its expired guest.
 * The keys of their scores count too. This only tells such a token from a guess, and lets nobody in.
 */
export class BoxTokens {
  /** That of the box which changed longest ago comes first. */
  private readonly tokens = new Set<string>();

  constructor(
    private readonly registry: Registry,
    private readonly secrets: Secrets,
  ) {
    const learn = (ids: string[]): void => void inTurns(ids, (slice) => slice.forEach((id) => this.add(id)));
    learn(registry.all().map(({ id }) => id));
    registry.onChange(learn);
  }

  has(token: string): boolean {
    return this.tokens.has(token) || this.secrets.isNameKey(token);
  }

  private add(id: string): void {
    const box = this.registry.get(id);
    if (!box) return;
    const token = this.secrets.tokenOf(box);
    this.tokens.delete(token);
    this.tokens.add(token);
    if (this.tokens.size <= MAX_TOKENS) return;
    const [oldest = ''] = this.tokens;
    this.tokens.delete(oldest);
  }
}
