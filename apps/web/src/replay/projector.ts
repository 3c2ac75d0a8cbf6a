import { type Game, Output, type Recording, Replay, type Seat } from '@arcade/engine';
import { Panel } from '@arcade/virtual/panel';
import { type Picture, pictureOf } from '../box/picture';
import { partsFor } from '../box/rules';

/** A finished match is shown for this long after its scores were set, so that its ending can be seen. */
const CLOSING_MS = 3000;
/** A jump plays this much before its target, to find the presses whose feedback still shows there. */
const RUN_UP_MS = 2000;

/** Turns a recording into what one seat's box showed at any moment, by way of the messages that it got. */
export class Projector {
  readonly lengthMs: number;
  private readonly replay: Replay;
  private readonly blank: () => { panel: Panel; output: Output };
  private box: { panel: Panel; output: Output };
  private now = 0;
  private next = 0;

  constructor(
    game: Game,
    private readonly recording: Recording,
    private readonly seat: Seat,
  ) {
    this.replay = new Replay(game, recording);
    this.lengthMs = recording.end.at + (recording.end.reason === 'finished' ? CLOSING_MS : 0);
    const parts = partsFor(game, this.replay.match.setup.options);
    this.blank = () => {
      const panel = new Panel(parts, () => this.now);
      return { panel, output: new Output(parts, (kind, payload) => panel.obey(kind, payload)) };
    };
    this.box = this.blank();
  }

  pictureAt(time: number): Picture {
    const to = Math.floor(time);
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
