import { Component, type ReactNode, Suspense } from 'react';
import { useLocation } from 'wouter';
import { Loading, Message } from './notices';
import { useTexts } from './texts';

/** Waits for a page's code, and catches a page that fails, as when the server was updated under an open tab. */
export function PageBoundary({ children }: { children: ReactNode }): ReactNode {
  const [path] = useLocation();
  return (
    <Catcher path={path}>
      <Suspense fallback={<Loading />}>{children}</Suspense>
    </Catcher>
  );
}

interface Props {
  path: string;
  children: ReactNode;
}

class Catcher extends Component<Props, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: String(error) };
  }

  override componentDidUpdate(before: Props): void {
    if (before.path !== this.props.path && this.state.failure) this.setState({ failure: undefined });
  }

  override render(): ReactNode {
    const { failure } = this.state;
    return failure ? <Stopped failure={failure} /> : this.props.children;
  }
}

function Stopped({ failure }: { failure: string }): ReactNode {
  const t = useTexts();
  return (
    <Message title={t('stopped.title')}>
      <p>{t('stopped.help')}</p>
      <code>{failure}</code>
      <button className="button primary" onClick={() => location.reload()}>
        {t('stopped.reload')}
      </button>
    </Message>
  );
}
