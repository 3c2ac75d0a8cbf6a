import { useEffect } from 'react';

const PRODUCT = 'Arcade Fleet';

/** Names the browser's tab for as long as a page is shown. */
export function useTitle(title: string | undefined): void {
  useEffect(() => {
    if (!title) return;
    document.title = `${title} · ${PRODUCT}`;
    return () => void (document.title = PRODUCT);
  }, [title]);
}
