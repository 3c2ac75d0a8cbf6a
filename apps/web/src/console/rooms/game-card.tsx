import type { HostedRoom, RoomPatch } from '@arcade/protocol/http/rooms';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ApiError } from '../../shell/api';
import { confirmFirst } from '../../shell/confirm';
import { ErrorNotice } from '../../shell/notices';
import { fieldsOf, OptionsForm } from '../../shell/options-form';
import { type Texts, useTexts } from '../../shell/texts';
import { useKnownGames } from '../desk';
import { BringQuiz, PreviewButton } from './quizzes';
import { changeRoom, isForRooms, isQuiz, quizzesQuery } from './room-api';

/** The room fills these in itself. */
const QUIZ_OWN_OPTIONS = ['questions', 'buttons'];

async function changeOrLeaveOut(t: Texts, { id }: HostedRoom, change: RoomPatch): Promise<void> {
  const patch = (body: RoomPatch): Promise<void> => changeRoom(id, '', { method: 'PATCH', body });
  try {
    await patch(change);
  } catch (error) {
    if (!(error instanceof ApiError) || error.problem?.code !== 'room.misfits') throw error;
    const { values } = error.problem;
    await confirmFirst({
      title: t('rooms.leave-out.title', values),
      consequence: t('problem.room.misfits', values),
      label: t('rooms.leave-out', values),
      run: () => patch({ ...change, leaveOut: true }),
    });
  }
}

/** What the room plays next. Everyone stays through a change. */
export function GameCard({ room }: { room: HostedRoom }): ReactNode {
  const t = useTexts();
  const games = useKnownGames();
  const game = games.find(({ id }) => id === room.game);
  const change = useMutation({ mutationFn: (body: RoomPatch) => changeOrLeaveOut(t, room, body) });
  const schema = isQuiz(game)
    ? { properties: Object.fromEntries(fieldsOf(game?.options).filter(([name]) => !QUIZ_OWN_OPTIONS.includes(name))) }
    : game?.options;

  return (
    <section className="card stack">
      <h2>{t('rooms.next-game')}</h2>
      <label className="field">
        {t('console.field.game')}
        <select value={room.game} onChange={({ target }) => change.mutate({ game: target.value })}>
          {games
            .filter((each) => each === game || isForRooms(each))
            .map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
        </select>
      </label>
      {isQuiz(game) && <QuizChoice room={room} onChoose={(quiz) => change.mutate({ quiz })} />}
      <ErrorNotice error={change.error} />
      <OptionsForm
        schema={schema}
        value={room.options}
        onChange={(options, name) => change.mutate({ options: { [name]: options[name] ?? null } })}
      />
    </section>
  );
}

function QuizChoice({ room: { quiz }, onChoose }: { room: HostedRoom; onChoose: (id: string) => void }): ReactNode {
  const t = useTexts();
  const { data: quizzes = [] } = useQuery(quizzesQuery);
  const kept = quizzes.find(({ id }) => id === quiz?.id);
  return (
    <>
      <label className="field">
        {t('quizzes.questions')}
        <select value={kept?.id ?? ''} onChange={({ target }) => onChoose(target.value)}>
          {!kept && <option value="">{quiz?.name}</option>}
          {quizzes.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <div className="row">
        <BringQuiz onKept={({ id }) => onChoose(id)} />
        {kept && <PreviewButton quiz={kept} />}
      </div>
    </>
  );
}
