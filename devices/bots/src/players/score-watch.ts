import type { Player } from '../player';

/** For a room game that is played alone: the match is over when its box asks for a press to begin the next. */
export class ScoreWatch {
  private last: number | undefined;

  constructor(private readonly player: Player) {}

  get isInvited(): boolean {
    return this.player.panel.lcd[1] === 'Press a button';
  }

  look(): void {
    const shown = /^Score (\d+)$/.exec(this.player.panel.lcd[1] ?? '');
    if (shown) this.last = Number(shown[1]);
    if (!this.isInvited || this.last === undefined) return;
    this.player.traits.saw(this.last);
    this.last = undefined;
  }
}
