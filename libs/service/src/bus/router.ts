interface Level<Value> {
  values: Value[];
  below: Map<string, Level<Value>> | undefined;
}

/** The same few topics come again and again. A box that makes up others must not fill the memory with them. */
const MAX_REMEMBERED_TOPICS = 50_000;
const MAX_REMEMBERED_LENGTH = 64;

const emptyLevel = <Value>(): Level<Value> => ({ values: [], below: undefined });

/** Finds what is registered under the MQTT filters that match a topic, in time that does not grow with the fleet. */
export class Router<Value> {
  /** Changes whenever a topic's matches may have. */
  version = 0;
  private readonly root = emptyLevel<Value>();
  private readonly matches = new Map<string, Value[]>();

  /** Says whether this is the filter's first value. */
  add(filter: string, value: Value): boolean {
    this.forget();
    let level = this.root;
    for (const name of filter.split('/')) {
      level.below ??= new Map();
      const next = level.below.get(name) ?? emptyLevel();
      level.below.set(name, next);
      level = next;
    }
    level.values = level.values.concat([value]);
    return level.values.length === 1;
  }

  /** Says whether this was the filter's last value. */
  remove(filter: string, value: Value): boolean {
    const prune = (level: Level<Value>, [name, ...rest]: string[]): boolean => {
      if (name === undefined) {
        const index = level.values.indexOf(value);
        return index >= 0 && level.values.splice(index, 1).length > 0 && level.values.length === 0;
      }
      const next = level.below?.get(name);
      const wasLast = next !== undefined && prune(next, rest);
      if (next?.values.length === 0 && !next.below?.size) level.below?.delete(name);
      return wasLast;
    };
    this.forget();
    return prune(this.root, filter.split('/'));
  }

  match(topic: string): readonly Value[] {
    let found = this.matches.get(topic);
    if (found) return found;
    collect(this.root, topic.split('/'), 0, (found = []));
    if (this.matches.size >= MAX_REMEMBERED_TOPICS) this.matches.clear();
    if (topic.length <= MAX_REMEMBERED_LENGTH) this.matches.set(topic, found);
    return found;
  }

  private forget(): void {
    this.version++;
    if (this.matches.size > 0) this.matches.clear();
  }
}

function collect<Value>(level: Level<Value> | undefined, names: string[], depth: number, found: Value[]): void {
  if (!level) return;
  const rest = level.below?.get('#');
  if (rest) found.push(...rest.values);
  const name = names[depth];
  if (name === undefined) {
    found.push(...level.values);
  } else {
    collect(level.below?.get(name), names, depth + 1, found);
    collect(level.below?.get('+'), names, depth + 1, found);
  }
}
