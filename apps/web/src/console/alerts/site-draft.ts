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
  return { mode: hours ? 'closed' : 'always', week: keptHours, timeZone };
}

const isWhole = ({ days, from, to }: OpeningSpan): boolean => days.length > 0 && from !== '' && to !== '';

export function hoursOf({ mode, week, timeZone }: Draft): OpeningHours {
  if (mode !== 'weekly') {
    // A week that is half edited cannot be seen now, so the server keeps the one that it has.
    return { hours: mode === 'closed' ? [] : null, timeZone, keptHours: week.every(isWhole) ? week : undefined };
  }
  if (!week.every(isWhole)) throw new PageError('sites.incomplete');
  return { hours: week, timeZone };
}
