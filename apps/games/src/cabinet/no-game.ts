import { type ManySeatGame, z } from '@arcade/engine';
import { NO_GAME } from '../leases/shares';
import { notice } from './notices';

/** What a box plays when no game fits it. It still has a cabinet, so that it can be identified and its wiring tested. */
export const noGame: ManySeatGame = {
  id: NO_GAME,
  name: 'No game',
  version: 1,
  options: z.object({}),
  variants: [''],
  needs: () => ({}),
  variant: () => '',
  start: () => ({}),
  update: (state) => state,
  view: () => notice(['No game fits', 'these parts']),
  standing: (_state, { seats }) => Array<number>(seats).fill(0),
};
