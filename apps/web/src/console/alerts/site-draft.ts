// A site's hours as its form holds them. The week is there whatever the mode, so that choosing a mode loses nothing.
import { type OpeningHours, type OpeningSpan, WEEKDAYS } from '@arcade/protocol/http/alerts';
import { PageError } from '../../shell/error-text';
import { useShared } from '../../shell/shared';
import { Stored } from '../../shell/stored';

export const MODES = ['always', 'weekly', 'closed'] as const;
export const WORKING_WEEK: OpeningSpan = { days: WEEKDAYS.slice(0, 5), from: '09:00', to: '17:00' };

export interface Draft {
  mode: (typeof MODES)[number];
  /** Empty if the site has never had one. */
  week: OpeningSpan[];
  timeZone: string | null;
}

/** `base` is what was saved when the editing began. */
interface Edit {
  site: string;
  base: Draft;
  draft: Draft;
}

/** Unsaved hours outlive a look at another page, and a reload. */
const edits = new Stored<Edit[]>('arcade.unsaved-hours', 'sessionStorage');

export const useEdit = (site: string): Edit | undefined => useShared(edits)?.find((edit) => edit.site === site);

export function setEdit(site: string, edit: Omit<Edit, 'site'> | undefined): void {
  const others = edits.get()?.filter((other) => other.site !== site) ?? [];
  edits.set(edit ? [...others, { ...edit, site }] : others);
}

export const isSame = (a: Draft, b: Draft): boolean => JSON.stringify(a) === JSON.stringify(b);

export function draftOf({ hours, keptHours = [], timeZone }: OpeningHours): Draft {
  if (hours?.length) return { mode: 'weekly', week: hours, timeZone };
  return { mode: hours ? 'closed' : 'always', week: keptHours, timeZone: keptHours.length > 0 ? timeZone : null };
}

const isWhole = ({ days, from, to }: OpeningSpan): boolean => days.length > 0 && from !== '' && to !== '';

export function inMode(mode: Draft['mode'], draft: Draft, saved: Draft): Draft {
  if (mode === 'weekly') return { ...draft, mode, week: draft.week.length > 0 ? draft.week : [WORKING_WEEK] };
  // A week that was only suggested is not worth keeping, and one that is half filled in cannot be kept.
  const isSuggested = saved.week.length === 0 && isSame(draft, { ...draft, week: [WORKING_WEEK] });
  return { ...(isSuggested || !draft.week.every(isWhole) ? saved : draft), mode };
}

export function hoursOf({ mode, week, timeZone }: Draft): OpeningHours {
  if (mode !== 'weekly') return { hours: mode === 'closed' ? [] : null, timeZone, keptHours: week };
  if (!week.every(isWhole)) throw new PageError('sites.incomplete');
  return { hours: week, timeZone };
}
