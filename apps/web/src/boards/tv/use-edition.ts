import { useEffect, useRef } from 'react';
import { type Resource, useApi } from '../../shell/use-api';

/** Like `useApi`, and asks again at each new edition of the news. */
export function useEdition<Data>(path: string | null, edition: number): Resource<Data> {
  const resource = useApi<Data>(path);
  const { reload } = resource;
  const loaded = useRef(edition);
  useEffect(() => {
    if (loaded.current !== edition) reload();
    loaded.current = edition;
  }, [edition, reload]);
  return resource;
}
