import { type ManySeatGame, type Progress, z } from '@arcade/engine';
import { type BoxLanguage, boxLanguageOption, textsIn } from '@arcade/engine/texts';
import { NO_GAME } from '../leases/shares';
import { notice } from './notices';

/** What a box plays when no game fits it. It still has a cabinet, so that it can be identified and its wiring tested. */
export const noGame: ManySeatGame<Progress, { language: BoxLanguage }> = {
  id: NO_GAME,
  name: 'No game',
  version: 1,
  options: z.object({ language: boxLanguageOption }),
  variants: [''],
  needs: () => ({}),
  variant: () => '',
  start: () => ({}),
  update: (state) => state,
  view: (_state, _seat, { options }) => notice(textsIn(options.language).lines('notice.noGame')),
  standing: (_state, { seats }) => Array<number>(seats).fill(0),
};
