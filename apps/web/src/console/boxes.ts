// The list of all boxes in the cache, and the changes that the console makes to it.
import { OTHER_SITE_ID } from '@arcade/protocol';
import type { BoxInfo, BoxPatch, BulkPatch } from '@arcade/protocol/http/boxes';
import { replaceEqualDeep } from '@tanstack/react-query';
import { ApiError, withQuery } from '../shell/api';
import { confirmFirst } from '../shell/confirm';
import { operatorApi } from '../shell/operator';
import { type ApiQuery, operatorQuery, queryClient } from '../shell/queries';
import type { Texts } from '../shell/texts';

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

export const byId = (boxes: BoxInfo[]): Map<string, BoxInfo> => new Map(boxes.map((box) => [box.id, box]));

export const boxesQuery: ApiQuery<BoxInfo[]> = {
  ...operatorQuery<BoxInfo[]>('/api/boxes'),
  // A box stays the same object until it changes, wherever it moves in the list, so its tile is not drawn again.
  structuralSharing: (before, after) => {
    const known = byId((before ?? []) as BoxInfo[]);
    return (after as BoxInfo[]).map((box) => replaceEqualDeep(known.get(box.id), box));
  },
};

export function updateBoxes(update: (boxes: BoxInfo[]) => BoxInfo[]): void {
  queryClient.setQueryData<BoxInfo[]>(boxesQuery.queryKey, (boxes) => boxes && update(boxes));
}

/** @param gone Ids to take out of the list, unless they are among the fresh. */
export function putBoxes(fresh: BoxInfo[], gone: string[] = []): void {
  updateBoxes((before) => {
    const boxes = byId(before);
    for (const id of gone) boxes.delete(id);
    for (const box of fresh) boxes.set(box.id, box);
    // Pairing changes only the host, so there is no news of the box in its second seat.
    const hosts = new Map([...boxes.values()].flatMap(({ id, opponent }) => (opponent ? [[opponent, id]] : [])));
    return [...boxes.values()]
      .map((box) => {
        const host = hosts.get(box.id) ?? (box.host === OTHER_SITE_ID ? box.host : null);
        return box.host === host ? box : { ...box, host };
      })
      .sort((a, b) => inOrder(a.id, b.id));
  });
}

/** Resolves to false if the operator, asked whether to part a pair for it, would rather not. */
export const changeBox = (t: Texts, id: string, patch: BoxPatch): Promise<boolean> =>
  change(t, `/api/boxes/${id}`, patch);

export const changeBoxes = (t: Texts, body: BulkPatch): Promise<boolean> => change(t, '/api/boxes', body);

async function change(t: Texts, path: string, body: BoxPatch | BulkPatch): Promise<boolean> {
  const send = async (unpair?: true): Promise<void> =>
    putBoxes([await operatorApi<BoxInfo | BoxInfo[]>(withQuery(path, { unpair }), { method: 'PATCH', body })].flat());
  try {
    await send();
    return true;
  } catch (error) {
    if (!(error instanceof ApiError) || error.problem?.code !== 'box.paired') throw error;
    const isBulk = 'ids' in body && body.ids.length > 1;
    return confirmFirst({
      title: t('console.unpair.title'),
      consequence: t('console.unpair.consequence', { ...error.problem.values, isBulk }),
      label: t('console.unpair.confirm'),
      run: () => send(true),
    });
  }
}
