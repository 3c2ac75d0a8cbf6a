import type { Parts } from '@arcade/protocol';
import type { Panel } from '@arcade/virtual';
import { useEffect, useState } from 'react';

/** What a box shows and sounds at one moment. */
export type Picture = Pick<Panel, 'parts' | 'mask' | 'lit' | 'hertz' | 'lcd' | 'glyphs' | 'oled' | 'scene'>;

export function pictureOf({ parts, mask, lit, hertz, lcd, glyphs, oled, scene }: Picture): Picture {
  return { parts, mask, lit, hertz, lcd, glyphs, oled: oled.slice(), scene };
}

/** A box that is switched off. */
export function darkPicture(parts: Parts): Picture {
  return { parts, mask: 0, lit: [], hertz: 0, lcd: [], glyphs: {}, oled: new Uint8Array(), scene: undefined };
}

export interface PanelSource {
  panel: Panel;
  onChange(listener: () => void): () => void;
}

/** Follows a panel through its messages, and through the shows that it plays on its own clock. */
export function usePicture(source: PanelSource | undefined): Picture | undefined {
  const [seen, setSeen] = useState<{ source: PanelSource; picture: Picture }>();

  useEffect(() => {
    if (!source) return;
    let timer: number | undefined;
    const look = (): void => {
      // Asked first, so that a step that ends during this look is still waited for.
      const { steadyForMs } = source.panel;
      setSeen({ source, picture: pictureOf(source.panel) });
      clearTimeout(timer);
      if (steadyForMs < Infinity) timer = window.setTimeout(look, Math.ceil(steadyForMs));
    };
    const stop = source.onChange(look);
    look();
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [source]);

  return seen?.source === source ? seen?.picture : undefined;
}
