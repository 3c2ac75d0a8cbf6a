// What a room plays. Only here does a room know one game from another: the quiz, for its kept questions.
import type { Catalogue } from '@arcade/engine';
import type { Principal } from '@arcade/protocol/http/keys';
import type { RoomPatch } from '@arcade/protocol/http/rooms';
import { MAX_ANSWERS, QUIZ_GAME } from '@arcade/rules/questions';
import type { Box } from '@arcade/service';
import { Refusal } from '@arcade/service/http/refusal';
import { checkOptions } from '@arcade/service/registry/fit';
import { mergePatch } from '../boxes/merge-patch';
import type { Quizzes } from '../quizzes/quizzes';
import { SAMPLES } from '../quizzes/samples';
import type { StoredRoom } from './stored-rooms';

export type GameChoice = Pick<StoredRoom, 'game' | 'options' | 'quiz'>;

const COLOURS = ['yellow', 'blue', 'red', 'green'];

const isQuiz = (game: string, catalogue: Catalogue): boolean => game === QUIZ_GAME && !catalogue.modules.has(game);

/** Another game starts with its own options, but for the language. */
export async function chooseGame(
  by: Principal,
  before: GameChoice,
  { game = before.game, options: patch, quiz: quizId }: RoomPatch,
  { catalogue, quizzes }: { catalogue: Catalogue; quizzes: Quizzes },
): Promise<GameChoice> {
  const { language } = before.options;
  const speaks = language !== undefined && typeof catalogue.configure(game, { language }) !== 'string';
  const kept = game === before.game ? before : { options: speaks ? { language } : {}, quiz: null };
  // Questions are too long for a box's options, and their own schema bounds them.
  const { questions: keptQuestions, ...keptOptions } = kept.options as Box['options'];
  const { questions: given = keptQuestions, ...changes } = patch ?? {};
  const options: Box['options'] = {
    ...mergePatch(keptOptions, changes),
    ...(given !== undefined && given !== null && { questions: given }),
  };
  const choice = { game, options, quiz: patch?.questions ? null : kept.quiz };
  checkOptions(game, choice.options, catalogue, { inRoom: true });

  if (!isQuiz(game, catalogue)) {
    if (quizId !== undefined)
      throw new Refusal(400, `Only the game "${QUIZ_GAME}" takes a quiz. Choose that, or leave the quiz out.`);
    return choice;
  }
  if (quizId === undefined && (choice.options.questions as unknown[] | undefined)?.length) return choice;
  const sample = SAMPLES.find((each) => each.language === (choice.options.language ?? catalogue.language));
  const { id, name, questions } = await quizzes.get(by, quizId ?? sample?.id ?? 'sample');
  return { game, options: { ...choice.options, questions }, quiz: { id, name } };
}

/** The options of its seatings. A quiz's answers are given the buttons that most of the boxes have. */
export function optionsFor({ game, options }: GameChoice, boxes: Box[], catalogue: Catalogue): Box['options'] {
  if (!isQuiz(game, catalogue)) return options;
  const counts = new Map(COLOURS.map((colour) => [colour, 0]));
  for (const { parts } of boxes)
    for (const name of parts?.adapts ? [] : (parts?.buttons ?? [])) counts.set(name, (counts.get(name) ?? 0) + 1);
  const buttons = [...counts].sort(([, a], [, b]) => b - a).map(([name]) => name);
  return { buttons: buttons.slice(0, MAX_ANSWERS), ...options };
}
