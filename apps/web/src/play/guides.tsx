import type { ReactNode } from 'react';

/** How the play page introduces a game. The icon is drawn in a square of 24. */
interface Guide {
  pitch: string;
  howTo: string;
  icon: ReactNode;
}

const GUIDES = new Map<string, Guide>(
  Object.entries({
    simon: {
      pitch: 'How much can you remember?',
      howTo: 'Press a button to start. Watch the lights, then repeat them. Each level adds one.',
      icon: (
        <>
          <rect x="2" y="3" width="20" height="7" rx="1.5" fill="#dfe4ee" />
          <circle cx="6.5" cy="17" r="4.5" fill="#ffbe0b" />
          <circle cx="17.5" cy="17" r="4.5" fill="#2b7bff" />
        </>
      ),
    },
    senso: {
      pitch: 'Four colours, ever faster.',
      howTo: 'Press a colour to start, then repeat what it plays. Ten in a row win the round.',
      icon: (
        <>
          <path d="M11 1a10 10 0 00-10 10h10z" fill="#f5333f" />
          <path d="M13 1a10 10 0 0110 10H13z" fill="#ffbe0b" />
          <path d="M11 23A10 10 0 011 13h10z" fill="#19c463" />
          <path d="M13 23a10 10 0 0010-10H13z" fill="#2b7bff" />
        </>
      ),
    },
    snake: {
      pitch: 'Eat, grow, and mind the walls.',
      howTo: 'Steer with the arrows. Restart begins a new game.',
      icon: (
        <>
          <path d="M2 20h12v-8H5V4h9" fill="none" stroke="#7fd6b0" strokeWidth="4" />
          <circle cx="20" cy="4" r="2.5" fill="#f5333f" />
        </>
      ),
    },
    pong: {
      pitch: 'Keep the ball in play.',
      howTo: 'Move the left paddle with the up and down arrows.',
      icon: (
        <>
          <path d="M2 2h4v12H2zm16 8h4v12h-4z" fill="#ff8f5c" />
          <circle cx="12" cy="11" r="2.5" fill="#dfe4ee" />
        </>
      ),
    },
    seega: {
      pitch: 'A battle of wits from Egypt.',
      howTo: 'Place two pieces a turn, then move one step at a time. Trap a piece between two of yours to take it.',
      icon: (
        <>
          <rect x="1" y="1" width="22" height="22" rx="4" fill="#d9ac6c" />
          <circle cx="8" cy="8" r="4" fill="#15161b" />
          <circle cx="16" cy="16" r="4" fill="#fff" />
        </>
      ),
    },
  }),
);

const HOME_MADE: Guide = {
  pitch: 'Made for this arcade.',
  howTo: 'Press the buttons, or the keys shown under them.',
  icon: <path d="M12 1l3 8 8 3-8 3-3 8-3-8-8-3 8-3z" fill="#c496ff" />,
};

export const guideTo = (game: string): Guide => GUIDES.get(game) ?? HOME_MADE;
