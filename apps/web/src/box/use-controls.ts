import type { VirtualBox } from '@arcade/virtual';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { bindingsOf } from './bindings';
import type { Controls } from './controls';
import { useGamepad } from './gamepad';

const isTyping = ({ target }: Event): boolean =>
  target instanceof Element &&
  target.closest('input:not([type=range]):not([type=checkbox]):not([readonly]), textarea, select, dialog') !== null;

/** Works a box by keyboard and gamepad, and gives the controls with which its face adds touch. */
export function useControls(box: VirtualBox | undefined): Controls {
  const down = useRef(new Set<string>());
  const [held, setHeld] = useState<ReadonlySet<string>>(new Set());
  const buttons = box?.panel.parts.buttons;
  const bindings = useMemo(() => bindingsOf(buttons ?? []), [buttons]);

  const hold = (button: string, isDown: boolean, at?: number): void => {
    if (down.current.has(button) === isDown) return;
    if (isDown) {
      down.current.add(button);
      box?.press(button, at);
    } else {
      down.current.delete(button);
      box?.release(button, at);
    }
    setHeld(new Set(down.current));
  };

  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const isDown = event.type === 'keydown';
    if (isDown && (event.ctrlKey || event.metaKey || event.altKey || isTyping(event))) return;
    // An autofill sends a key event that has no key.
    const names = [event.code, (event.key as string | undefined)?.toLowerCase()];
    const binding = bindings.find(({ keys }) => keys.some((key) => names.includes(key)));
    if (!binding) return;
    if (isDown) event.preventDefault();
    if (!event.repeat) hold(binding.button, isDown, event.timeStamp);
  });
  const letGo = useEffectEvent((): void => down.current.forEach((button) => hold(button, false)));

  useEffect(() => {
    const [key, blur] = [(event: KeyboardEvent) => onKey(event), () => letGo()];
    addEventListener('keydown', key);
    addEventListener('keyup', key);
    addEventListener('blur', blur);
    letGo();
    return () => {
      removeEventListener('keydown', key);
      removeEventListener('keyup', key);
      removeEventListener('blur', blur);
    };
  }, [box, buttons]);

  useGamepad((pad, isDown) => {
    const binding = bindings.find((candidate) => candidate.pad === pad);
    if (binding) hold(binding.button, isDown);
  });

  return { held, hold, sense: (sensor, value) => box?.sense(sensor, value) };
}
