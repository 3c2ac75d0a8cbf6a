import { describeIssues } from '@arcade/protocol';
import { newBoxSchema } from '@arcade/protocol/http/boxes';
import { type Box, inTurns } from '@arcade/service';
import type { Boxes } from '../boxes/boxes';
import { Refusal } from '@arcade/service/http/refusal';
import type { SheetRow } from './read';

const PROBLEMS_TOLD = 10;
const QUOTED_CHARACTERS = 30;

/** Registers the boxes of every row, or none. */
export function importRows(rows: SheetRow[], boxes: Boxes): Promise<Box[]> {
  return boxes.registry.change(async (edit) => {
    const added = await draftRows(rows, boxes);
    for (const box of added) edit.put(box);
    return added;
  });
}

/** The boxes that these rows would register. If any row is wrong, the refusal says what is wrong with each. */
export async function draftRows(rows: SheetRow[], boxes: Boxes): Promise<Box[]> {
  const drafts = new Map<string, { row: number; box: Box }>();
  const problems: Refusal[] = [];
  await inTurns(rows, (slice) => {
    for (const sheetRow of slice) {
      try {
        const box = draft(sheetRow, boxes);
        const first = drafts.get(box.id)?.row;
        if (first) throw new Refusal(400, `The id "${box.id}" is in row ${first} too. Give each box its own.`);
        drafts.set(box.id, { row: sheetRow.row, box });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push(new Refusal(error.statusCode, `Row ${sheetRow.row}: ${error.message}`));
        if (problems.length > PROBLEMS_TOLD) throw summary(problems);
      }
    }
  });
  if (problems.length > 0) throw summary(problems);
  return [...drafts.values()].map(({ box }) => box);
}

function draft({ box, flaw }: SheetRow, boxes: Boxes): Box {
  if (flaw) throw new Refusal(400, flaw);
  if (!box.id) throw new Refusal(400, 'It has no id. Give it one, or remove the row.');
  const { data, error } = newBoxSchema.safeParse(box);
  if (data) return boxes.drafted(data);
  throw new Refusal(400, `Box "${box.id.slice(0, QUOTED_CHARACTERS)}" will not do (${describeIssues(error.issues)}).`);
}

function summary(problems: Refusal[]): Refusal {
  const lines = problems.slice(0, PROBLEMS_TOLD).map(({ message }) => message);
  if (problems.length > PROBLEMS_TOLD) lines.push('More rows are wrong after these.');
  const status = problems.every(({ statusCode }) => statusCode === 409) ? 409 : 400;
  return new Refusal(status, ['Nothing was imported.', ...lines].join('\n'));
}
