import type { ReactNode } from 'react';

export default function Console(): ReactNode {
  return <h1>Console</h1>;
}
