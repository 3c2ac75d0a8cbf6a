import type { Registry } from '@arcade/service';
import type { Rollups } from '../rollups/rollups';
import { isGuest } from './subject';

/** Notices that a spare has replaced a box: in one change of the registry, the box goes and the spare has its name. */
export class Replacements {
  private readonly names = new Map<string, string>();
  private readonly unsaved: [from: string, to: string][] = [];

  constructor(private readonly registry: Pick<Registry, 'get'>) {}

  /** @param ids The boxes that have been added, changed or deleted. */
  hear(ids: string[]): void {
    const boxes = ids.filter((id) => !isGuest(id)).flatMap((id) => this.registry.get(id) ?? []);
    const known = new Map(boxes.filter(({ id }) => this.names.has(id)).map(({ id, name }) => [name, id]));
    for (const gone of ids.filter((id) => !this.registry.get(id))) {
      const spare = known.get(this.names.get(gone) ?? '');
      if (spare) this.unsaved.push([gone, spare]);
      this.names.delete(gone);
    }
    for (const { id, name } of boxes) this.names.set(id, name);
  }

  /** Call it once the roll-ups are saved. After a failure, nothing is lost: call it again. */
  async save(rollups: Rollups): Promise<void> {
    for (let next; (next = this.unsaved[0]); this.unsaved.shift()) await rollups.handOver(...next);
  }
}
