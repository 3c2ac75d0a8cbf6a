// Takes out of a name whatever draws nothing or changes the order of letters, and keeps what spelling and emoji need.

/** Four that fonts leave blank, and Unicode's own two lists. */
const INVISIBLE = String.raw`[\u{16FE4}\u{1D159}\u2800\uFFFC\p{Default_Ignorable_Code_Point}\p{Cf}]`;

/** In these a joiner or a non-joiner changes the shape of the letters beside it. */
const JOINING_SCRIPTS = `Arabic Syriac Nko Adlam Mongolian Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu
  Kannada Malayalam Sinhala Tibetan Myanmar Khmer`.split(/\s+/);
const JOINING = `(?!${INVISIBLE})[${JOINING_SCRIPTS.map((script) => `\\p{Script=${script}}`).join('')}]`;
const EMOJI = String.raw`\p{Extended_Pictographic}`;

/** Each is a visible character with the invisible ones that shape it. */
const SHAPED = [
  // Inside a word, as in Persian; or after a virama, which may end a word in Malayalam.
  String.raw`${JOINING}[\u064B-\u0652]?[\u200C\u200D](?=${JOINING})`,
  String.raw`(?=\p{M})${JOINING}[\u200C\u200D]`,
  // A chosen form of a character, as in some Japanese surnames.
  String.raw`\p{Unified_Ideograph}[\uFE00-\uFE02\u{E0100}-\u{E01EF}]`,
  String.raw`[\u1820-\u18AA][\u180B-\u180F]`,
  // Emoji that are joined, coloured or on a key, and the flags of England, Scotland and Wales.
  String.raw`${EMOJI}[\uFE0F\p{Emoji_Modifier}]?\u200D(?=${EMOJI})`,
  String.raw`${EMOJI}[\uFE0E\uFE0F]`,
  String.raw`[#*0-9]\uFE0F\u20E3`,
  String.raw`\u{1F3F4}\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}`,
];

const EVERY_INVISIBLE = new RegExp(INVISIBLE, 'gu');
const SHAPED_OR_INVISIBLE = new RegExp(`(${SHAPED.join('|')})|${INVISIBLE}`, 'gu');

/** The text as a board may show it. It is empty if there is nothing to see but spaces and loose accents. */
export function visibleText(text: string): string {
  const visible = text.replace(SHAPED_OR_INVISIBLE, '$1').trim();
  return /[^\s\p{M}\p{Cf}]/u.test(visible) ? visible : '';
}

/** The text without even its joiners, for comparing and never for showing. */
export const bareText = (text: string): string => visibleText(text.replace(EVERY_INVISIBLE, '')).normalize('NFC');
