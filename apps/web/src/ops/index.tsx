import type { ReactNode } from 'react';

export default function Ops(): ReactNode {
  return <h1>Ops</h1>;
}
