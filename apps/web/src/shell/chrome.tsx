import './chrome.css';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { operator, useOperatorToken } from './operator';
import { PixelText } from './pixel-text';

const SECTIONS = [
  { name: 'Play', href: '/', covers: /^\/($|play|join)/ },
  { name: 'Leaderboards', href: '/boards', covers: /^\/(boards|claim|replay)/ },
  { name: 'TV', href: '/tv', covers: /^\/tv/ },
  { name: 'Console', href: '/console', covers: /^\/console/ },
  { name: 'Ops', href: '/ops', covers: /^\/ops/, operatorOnly: true },
];

/** The header and margins around every page but the TV. */
export function Chrome({ children }: { children: ReactNode }): ReactNode {
  const [path] = useLocation();
  const signedIn = useOperatorToken() !== undefined;

  return (
    <>
      <header className="masthead">
        <Link href="/" className="brand">
          <img src="/icon.svg" alt="" width={28} height={28} />
          <span>
            <PixelText>ARCADE FLEET</PixelText>
          </span>
        </Link>
        <nav aria-label="Sections">
          {SECTIONS.filter(({ operatorOnly }) => signedIn || !operatorOnly).map(({ name, href, covers }) => (
            <Link key={href} href={href} aria-current={covers.test(path) ? 'page' : undefined}>
              {name}
            </Link>
          ))}
          {signedIn && <button onClick={() => operator.set(undefined)}>Sign out</button>}
        </nav>
      </header>
      <main className="page">{children}</main>
    </>
  );
}
