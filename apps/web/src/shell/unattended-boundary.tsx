import { Component, type ReactNode, Suspense, useEffect } from 'react';
import { Loading } from './notices';
import { queryClient } from './queries';
import { useTexts } from './texts';
import { reloadFor, servedAssets } from './served-page';

const RECOVER_AFTER_MS = 5000;
const RELOAD_AT_MOST_EVERY_MS = 60_000;

interface Props {
  fallback?: (retry: () => void) => ReactNode;
  children: ReactNode;
}

/** Keeps a part that fails from taking the rest with it. */
export class Boundary extends Component<Props, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    const { fallback, children } = this.props;
    return this.state.hasFailed ? fallback?.(() => this.setState({ hasFailed: false })) : children;
  }
}

/** Nobody is there to press Reload, so a screen that fails starts again by itself, for as long as it takes. */
export function UnattendedBoundary({ children }: { children: ReactNode }): ReactNode {
  return (
    <Boundary fallback={(retry) => <Recovering retry={retry} />}>
      <Suspense fallback={<Loading />}>{children}</Suspense>
    </Boundary>
  );
}

function Recovering({ retry }: { retry: () => void }): ReactNode {
  const t = useTexts();
  useEffect(() => {
    const recover = async (): Promise<void> => {
      await reloadFor(await servedAssets(), RELOAD_AT_MOST_EVERY_MS);
      // Where it may not reload, the next best is to forget what it has been told.
      queryClient.clear();
      retry();
    };
    const timer = setTimeout(() => void recover(), RECOVER_AFTER_MS);
    return () => clearTimeout(timer);
  }, [retry]);
  return (
    <main>
      <Loading>{t('tv.recovering')}</Loading>
    </main>
  );
}
