/** A set that remembers at least its latest keys, and never more than twice as many. */
export class Recent {
  private newer = new Set<string>();
  private older = new Set<string>();

  constructor(private readonly size: number) {}

  /** Returns false if the key is there already. */
  add(key: string): boolean {
    if (this.newer.has(key) || this.older.has(key)) return false;
    if (this.newer.size >= this.size) [this.older, this.newer] = [this.newer, new Set()];
    this.newer.add(key);
    return true;
  }
}
