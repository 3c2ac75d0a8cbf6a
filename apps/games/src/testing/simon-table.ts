import { simon } from '@arcade/rules';
import { Table } from './table';

export class SimonTable extends Table {
  constructor(options?: ConstructorParameters<typeof Table>[1]) {
    super(simon, options);
  }

  private get firstColour(): string {
    return (this.match?.snapshot.state as { sequence: string[] }).sequence[0] ?? '';
  }

  /** From the start screen to Well done. */
  winLevel(): this {
    return this.tap('blue').wait(1250).tap(this.firstColour);
  }

  /** From Well done to Wrong. */
  loseLevel(): this {
    return this.wait(7500).tap(this.firstColour === 'blue' ? 'yellow' : 'blue');
  }
}
