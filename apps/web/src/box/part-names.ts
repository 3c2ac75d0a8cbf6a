import type { Texts } from '../shell/texts';

/** A button or an LED with a name of the builder's own keeps it. */
export function buttonName(t: Texts, name: string): string {
  const id = `button.${name}`;
  return t.has(id) ? t(id) : name;
}
