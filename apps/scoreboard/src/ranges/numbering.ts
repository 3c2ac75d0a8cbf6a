/** Gives each name a small number, from 1, and forgets a name that is no longer used, such as an erased player's. */
export class Numbering {
  private readonly numbers = new Map<string, number>();
  private readonly names: string[] = [''];
  private readonly uses: number[] = [0];

  /** One more than the highest number. */
  get end(): number {
    return this.names.length;
  }

  use(name: string): number {
    let number = this.numbers.get(name);
    if (number === undefined) this.numbers.set(name, (number = this.names.push(name) - 1));
    this.uses[number] = (this.uses[number] ?? 0) + 1;
    return number;
  }

  release(number: number): void {
    this.uses[number] = (this.uses[number] ?? 0) - 1;
    if (this.uses[number] > 0) return;
    this.numbers.delete(this.names[number] ?? '');
    this.names[number] = '';
  }
}
