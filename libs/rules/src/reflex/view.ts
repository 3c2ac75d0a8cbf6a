import { EVERY_LED, type Frame, type Setup, type Stage, type StageSeat, type Step } from '@arcade/engine';
import { type Texts, textsIn } from '@arcade/engine/texts';
import { displayed, TUNES } from '../room';
import type { Options, Reaction, ReflexState } from './state';

const SIGNAL: Step[] = [[1319, 200]];
const WINNER_FLASH = { steps: [[[EVERY_LED], 120, 120]], repeat: 8 } as const;

function inWords(reaction: Reaction, texts: Texts): string {
  if (typeof reaction === 'number') return texts.line('reflex.time', { ms: reaction });
  return texts.line(reaction ? 'reflex.early' : 'reflex.none');
}

/** Nothing in a frame or on the stage may tell when the signal will come. */
export function view(state: ReflexState, seat: number, { options, seats }: Setup<Options, number>): Frame {
  const { phase, since, round, ranks, totals } = state;
  const texts = textsIn(options.language);
  const reaction = state.reactions[seat] ?? null;
  const hasTime = typeof reaction === 'number';

  if (phase === 'wait') {
    const advice = texts.line(reaction ? 'reflex.early' : 'reflex.wait');
    return displayed(advice, texts.line('reflex.round', { number: round, of: options.rounds }));
  }
  if (phase === 'go') {
    if (hasTime) return displayed(inWords(reaction, texts));
    const display = displayed(texts.line('reflex.go'), reaction ? inWords(reaction, texts) : '');
    return { ...display, leds: { on: [EVERY_LED] }, sound: { since, steps: SIGNAL } };
  }
  const place = ranks[seat] ?? seats;
  const standing =
    seats > 1
      ? texts.line('room.place', { place, of: seats })
      : texts.line('room.points', { total: totals[seat] ?? 0 });
  const display = displayed(inWords(reaction, texts), standing);
  if (!hasTime) return { ...display, sound: { since, steps: TUNES.bad } };
  return place > 1
    ? display
    : { ...display, leds: { show: { since, ...WINNER_FLASH } }, sound: { since, steps: TUNES.good } };
}

export function stage(
  { phase, since, round, reactions, ranks }: ReflexState,
  { options }: Setup<Options, number>,
): Stage {
  const texts = textsIn(options.language);
  const caption = texts.line('reflex.round', { number: round, of: options.rounds });
  const times = reactions.filter((reaction) => typeof reaction === 'number');
  const seats = reactions.map((reaction, seat): StageSeat => {
    if (reaction === null) return {};
    return {
      mark: reaction === 'early' ? 'bad' : (ranks[seat] ?? 1) === 1 ? 'good' : 'done',
      note: inWords(reaction, texts),
    };
  });

  if (phase === 'result') {
    const title =
      times.length > 0 ? texts.line('stage.fastest', { ms: Math.min(...times) }) : texts.line('stage.nobody');
    return {
      caption,
      title,
      seats,
      standings: true,
      sound: { since, steps: times.length > 0 ? TUNES.good : TUNES.bad },
    };
  }
  // The TV may be quicker than a box. So that watching it gains nothing, it gives the signal after the first reaction.
  if (times.length > 0) return { caption, title: texts.line('reflex.go'), flood: 'green', seats };
  return { caption, title: texts.line('stage.watchBox'), seats };
}
