import { useEffect } from 'react';
import { useShared } from '../shell/shared';
import { Stored } from '../shell/stored';

const VOLUME = 0.07;
/** Long enough not to click, and too short to hear. */
const FADE_S = 0.002;
/** A piezo disc gives little of a square wave's highest overtones. */
const CUTOFF_HERTZ = 4500;

export const muted = new Stored<boolean>('arcade.muted');

interface Voice {
  audio: AudioContext;
  pitch: AudioParam;
  gain: AudioParam;
}
let voice: Voice | undefined;

function newVoice(): Voice {
  const audio = new AudioContext({ latencyHint: 'interactive' });
  const wave = new OscillatorNode(audio, { type: 'square' });
  const amplifier = new GainNode(audio, { gain: 0 });
  wave
    .connect(new BiquadFilterNode(audio, { frequency: CUTOFF_HERTZ }))
    .connect(amplifier)
    .connect(audio.destination);
  wave.start();
  return { audio, pitch: wave.frequency, gain: amplifier.gain };
}

/** Browsers let a page make sound only once it has been touched. */
function wake(): void {
  if (voice && voice.audio.state !== 'running') void voice.audio.resume();
}

function sound(hertz: number): void {
  if (hertz > 0) wake();
  if (!voice) return;
  const { audio, pitch, gain } = voice;
  if (hertz > 0) pitch.setValueAtTime(hertz, audio.currentTime);
  gain.setTargetAtTime(hertz > 0 ? VOLUME : 0, audio.currentTime, FADE_S);
}

/** Sounds a pitch as a box's buzzer would, unless the visitor has muted it. 0 is silence. */
export function useBuzzer(hertz: number): void {
  const isMuted = useShared(muted);

  useEffect(() => {
    if (isMuted) return;
    // Opening the sound device holds the page up for a moment, which must not be that of the player's first press.
    voice ??= newVoice();
    const gestures = ['pointerup', 'keydown'];
    for (const gesture of gestures) addEventListener(gesture, wake);
    return () => gestures.forEach((gesture) => removeEventListener(gesture, wake));
  }, [isMuted]);

  useEffect(() => {
    if (isMuted || hertz === 0) return;
    sound(hertz);
    return () => sound(0);
  }, [hertz, isMuted]);
}
