import { type AnyRecording, type ManySeatGame, Output, Replay, type Span } from '@arcade/engine';
import { Panel } from '@arcade/virtual/panel';
import { type Picture, pictureOf } from '../box/picture';
import { partsFor } from '../box/parts';
import { excerptOf, lengthOf, matchTimeAt } from './excerpt';

/** A jump plays this much before its target, to find the presses whose feedback still shows there. */
const RUN_UP_MS = 2000;

/** Turns a recording into what one seat's box showed at any moment, by way of the messages that it got. */
export class Projector {
  readonly lengthMs: number;
  private readonly excerpt: Span[];
  private readonly replay: Replay<number>;
  private readonly blank: () => { panel: Panel; output: Output };
  private box: { panel: Panel; output: Output };
  private now = 0;
  private next = 0;

  constructor(
    game: ManySeatGame,
    private readonly recording: AnyRecording,
    private readonly seat: number,
  ) {
    this.replay = new Replay(game, recording);
    this.excerpt = excerptOf(recording);
    this.lengthMs = lengthOf(this.excerpt);
    const parts = partsFor(game, this.replay.match.setup.options);
    this.blank = () => {
      const panel = new Panel(parts, () => this.now);
      return { panel, output: new Output(parts, (kind, payload) => panel.obey(kind, payload)) };
    };
    this.box = this.blank();
  }

  /** @param position From 0 to `lengthMs`, which leaves out the time for which the match sat untouched. */
  pictureAt(position: number): Picture {
    const to = matchTimeAt(this.excerpt, Math.floor(position));
    const { inputs } = this.recording;
    if (to < this.now || to > this.now + RUN_UP_MS) {
      this.box = this.blank();
      this.next = inputs.findLastIndex(({ at }) => at < to - RUN_UP_MS) + 1;
    }
    for (let input = inputs[this.next]; input && input.at <= to; input = inputs[++this.next]) {
      if (input.seat !== this.seat || !('button' in input)) continue;
      // The echo that a press sets off is the one that the box had just before it.
      this.show(Math.max(input.at - 1, 0));
      this.box.panel.button(input.button, input.type === 'press');
    }
    this.show(to);
    return pictureOf(this.box.panel);
  }

  private show(at: number): void {
    this.now = at;
    this.box.output.show(this.replay.seek(at).view(this.seat), at);
  }
}
