import type { MirrorFeed } from '@arcade/protocol';
import { Panel } from '@arcade/virtual/panel';
import { type ReactNode, useRef, useState } from 'react';
import { useLive } from '../shell/live';
import { ErrorNotice, Loading } from '../shell/notices';
import { BoxFace } from './box-face';
import { useBuzzer } from './buzzer';
import { type PanelSource, usePicture } from './picture';

/** A box's panel, as the mirror feed tells of it. */
class Reflection implements PanelSource {
  readonly panel: Panel;
  private listener: (() => void) | undefined;

  constructor(readonly box: Extract<MirrorFeed, { type: 'parts' }>) {
    this.panel = new Panel(box.parts);
  }

  onChange(listener: () => void): () => void {
    this.listener = listener;
    return () => (this.listener = undefined);
  }

  obey(kind: string, payload: string): void {
    const bytes = kind === 'oled' ? Uint8Array.from(atob(payload), (byte) => byte.charCodeAt(0)) : payload;
    if (this.panel.obey(kind, bytes) === 'whole') this.listener?.();
  }
}

interface Props {
  box: string;
  /** The operator's token, or the box's spectator key. */
  token: string | undefined;
  sound?: boolean;
}

/** A box's screens and lights, live. */
export function Mirror({ box, token, sound = false }: Props): ReactNode {
  const latest = useRef<Reflection>(undefined);
  const [reflection, setReflection] = useState<Reflection>();
  const status = useLive<MirrorFeed>(
    `/live/boxes/${encodeURIComponent(box)}`,
    (message) => {
      if (message.type === 'parts') setReflection((latest.current = new Reflection(message)));
      if (message.type === 'down') latest.current?.obey(message.kind, message.payload);
    },
    token,
  );
  const picture = usePicture(reflection);
  useBuzzer(sound && picture ? picture.hertz : 0);

  if (status === 'refused') return <ErrorNotice error={`This link does not open box "${box}". Ask for a new one.`} />;
  if (!reflection || !picture) return <Loading>Waiting for the box…</Loading>;
  const trouble = status === 'live' ? !reflection.box.online && 'This box is offline.' : 'Reconnecting…';
  return <BoxFace picture={picture} game={reflection.box.game} veil={trouble} />;
}
