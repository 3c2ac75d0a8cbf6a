import fc from 'fast-check';

/** Any byte, but most often one at which a parser decides something. */
export const anyByte = fc.oneof(fc.constantFrom(0, 1, 2, 4, 0x7f, 0x80, 0xff), fc.nat(255));

/** These bytes after a bad line: in up to three places, a few are lost, added or changed. */
export function mutated(bytes: readonly number[]): fc.Arbitrary<number[]> {
  const edit = fc.record({ at: fc.nat(bytes.length), lost: fc.nat(2), added: fc.array(anyByte, { maxLength: 2 }) });
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((result, { at, lost, added }) => result.toSpliced(at, lost, ...added), [...bytes]));
}
