import type { BoxSettings } from '@arcade/protocol';
import type { BoxInfo, BulkPatch } from '@arcade/protocol/http/boxes';
import type { Texts } from '../../shell/texts';
import { offerUndo } from '../../shell/undo';
import { changeBoxes } from '../boxes';

/** What ends no match, and so can be taken back. */
interface Undoable {
  site?: string | null;
  muted?: boolean;
  settings?: Partial<BoxSettings>;
}

/** What a box now has in the fields that a patch would change. */
function restoring({ site, muted, settings }: BoxInfo, patch: Undoable): Undoable {
  const touched = Object.entries(settings).filter(([key]) => key in (patch.settings ?? {}));
  return {
    ...('site' in patch && { site }),
    ...('muted' in patch && { muted }),
    ...('settings' in patch && { settings: Object.fromEntries(touched) }),
  };
}

/** Changes boxes alike, and offers to give each back what it had. */
export async function changeWithUndo(t: Texts, boxes: BoxInfo[], patch: Undoable, done: string): Promise<void> {
  const restorations = new Map<string, BulkPatch>();
  for (const box of boxes) {
    const before = restoring(box, patch);
    const key = JSON.stringify(before);
    if (!restorations.has(key)) restorations.set(key, { ids: [], patch: before });
    restorations.get(key)?.ids.push(box.id);
  }
  await changeBoxes(t, { ids: boxes.map(({ id }) => id), patch });
  offerUndo({
    done,
    undo: async () => {
      for (const restoration of restorations.values()) await changeBoxes(t, restoration);
    },
  });
}
