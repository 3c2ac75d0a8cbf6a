import './confetti.css';
import type { CSSProperties, ReactNode } from 'react';

const PIECES = 48;

/** Multiples of irrational numbers spread evenly, and look random. */
const confetto = (n: number): CSSProperties => ({
  left: `${(n * 61.803) % 100}%`,
  background: `var(--series-${1 + (n % 6)})`,
  animationDelay: `${(n * 1.732) % 4}s`,
  animationDuration: `${3 + ((n * 1.414) % 2)}s`,
});

/** It falls over the whole screen. */
export function Confetti(): ReactNode {
  return (
    <div className="confetti" aria-hidden>
      {Array.from({ length: PIECES }, (_, n) => (
        <i key={n} style={confetto(n)} />
      ))}
    </div>
  );
}
