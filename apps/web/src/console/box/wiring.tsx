import type { BoxInfo } from '@arcade/protocol/http/boxes';
import type { WiringFinding, WiringTestInfo } from '@arcade/protocol/http/wiring';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef } from 'react';
import { buttonName } from '../../box/part-names';
import { useAction } from '../../shell/actions';
import type { Call } from '../../shell/api';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { operatorQuery, refresh } from '../../shell/queries';
import { type Texts, useTexts } from '../../shell/texts';

/** Presses on the box move a test on, and no feed tells of that. */
const POLL_MS = 300;
const TONES = { ok: 'good', dead: 'bad', swapped: 'warn', untested: '' };

type Step = NonNullable<WiringTestInfo['step']>;

function choiceText(t: Texts, { part }: Step, { answer, label }: Step['choices'][number]): string {
  if (answer === 'yes' || answer === 'none' || answer === 'skip') return t(`console.wiring.answer.${answer}`, { part });
  return buttonName(t, label);
}

export function Wiring({ box }: { box: BoxInfo }): ReactNode {
  const t = useTexts();
  const path = `/api/boxes/${box.id}/wiring-test`;
  const { data } = useQuery({
    ...operatorQuery<WiringTestInfo>(path),
    refetchInterval: ({ state }) => (state.data?.step ? POLL_MS : false),
  });
  const test = data?.state === 'none' ? undefined : data;
  const step = test?.step;
  const doneCount = test?.findings.length ?? 0;

  const section = useRef<HTMLElement>(null);
  const send = useAction(async ({ below = '', ...call }: Call & { below?: string }) => {
    // The button that was pressed may go with its step. From here, Tab leads to the next step's.
    if (below) section.current?.focus({ preventScroll: true });
    await operatorApi(path + below, call).finally(() => void refresh(path));
  });
  // A double click's second press would answer the next step.
  const button = (label: string, call: Parameters<typeof send.run>[0], className = 'button small'): ReactNode => (
    <button
      type="button"
      className={className}
      disabled={!box.online}
      onClick={({ detail }) => detail < 2 && send.run(call)}
    >
      {label}
    </button>
  );

  return (
    <section className="card stack console-wiring" aria-label={t('console.wiring')} ref={section} tabIndex={-1}>
      <div className="row spread">
        <h2>{t('console.wiring')}</h2>
        {button(
          t(step ? 'console.wiring.stop' : test ? 'console.wiring.again' : 'console.wiring.start'),
          { method: step ? 'DELETE' : 'POST' },
          'button',
        )}
      </div>
      {!test && <p className="small muted">{t('console.wiring.help')}</p>}
      <ErrorNotice error={send.error} />
      {step && (
        <div className="stack console-step">
          <span className="eyebrow">{t('console.wiring.step', { step: step.index + 1, steps: test.steps })}</span>
          <p className="console-prompt" role="status">
            {t(`console.wiring.prompt.${step.part}`, {
              name: buttonName(t, step.button ?? ''),
              takesPress: step.takesPress,
            })}
          </p>
          <div className="row">
            {step.choices.map((choice) => (
              <span key={choice.answer}>
                {button(choiceText(t, step, choice), {
                  method: 'POST',
                  below: '/answers',
                  body: { step: step.index, answer: choice.answer },
                })}
              </span>
            ))}
          </div>
          <progress value={step.index} max={test.steps} aria-label={t('console.wiring.progress')} />
        </div>
      )}
      {doneCount > 0 && (
        <div className="row">
          {button(t('console.wiring.back'), { method: 'POST', below: '/back', body: { step: doneCount - 1 } })}
        </div>
      )}
      {test && <Findings test={test} />}
    </section>
  );
}

function faultText(t: Texts, { part, name, verdict, seen, deadHalf }: WiringFinding): string {
  const values = { part, name: buttonName(t, name ?? ''), seen: buttonName(t, seen ?? ''), deadHalf };
  return verdict === 'swapped' ? t('console.wiring.swapped', values) : t(`console.wiring.dead.${part}`, values);
}

function Findings({ test: { state, findings } }: { test: WiringTestInfo }): ReactNode {
  const t = useTexts();
  const faults = findings.filter(({ verdict }) => verdict === 'dead' || verdict === 'swapped');
  const untested = findings.filter(({ verdict }) => verdict === 'untested').length;
  return (
    <>
      <ul className="console-findings">
        {findings.map(({ part, name, verdict }) => (
          <li key={`${part} ${name}`} className={`badge ${TONES[verdict]}`}>
            {t('console.wiring.finding', {
              part: t('console.part', { part, name: buttonName(t, name ?? '') }),
              verdict,
            })}
          </li>
        ))}
      </ul>
      {faults.map((fault) => (
        <p key={fault.message} className={`notice ${TONES[fault.verdict]}`}>
          {faultText(t, fault)}
        </p>
      ))}
      {state === 'interrupted' && <p className="notice">{t('console.wiring.interrupted')}</p>}
      {state === 'finished' && faults.length === 0 && (
        <p className={`notice ${untested > 0 ? '' : 'good'}`}>{t('console.wiring.no-fault', { untested })}</p>
      )}
    </>
  );
}
