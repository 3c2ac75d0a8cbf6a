import type { BoxInfo } from '@arcade/protocol/http/boxes';
import type { WiringFinding, WiringTestInfo } from '@arcade/protocol/http/wiring';
import { type ReactNode, useEffect } from 'react';
import type { Call } from '../../shell/api';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { useAction, useApi } from '../../shell/use-api';

const POLL_MS = 300;
const TONES = { ok: 'good', dead: 'bad', swapped: 'warn', untested: '' };
const PARTS = { button: 'button', led: 'LED', cell: 'cell', buzzer: 'buzzer', lcd: 'LCD', oled: 'OLED' };

export function Wiring({ box }: { box: BoxInfo }): ReactNode {
  const path = `/api/boxes/${box.id}/wiring-test`;
  const { data, reload } = useApi<WiringTestInfo>(path, operatorApi);
  const send = useAction((call: Call, below: string = '') => operatorApi(path + below, call).finally(reload));
  const test = data?.state === 'none' ? undefined : data;
  const step = test?.step;
  const isRunning = Boolean(step);

  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(reload, POLL_MS);
    return () => clearInterval(timer);
  }, [isRunning, reload]);

  return (
    <section className="card stack" aria-label="Wiring test">
      <div className="row spread">
        <div>
          <h2>Wiring test</h2>
          {!test && <p className="small muted">Stand at the box, and find what is dead or swapped.</p>}
        </div>
        <button
          type="button"
          className="button"
          disabled={!box.online}
          onClick={() => send.run({ method: step ? 'DELETE' : 'POST' })}
        >
          {step ? 'Stop' : test ? 'Test again' : 'Start the test'}
        </button>
      </div>
      <ErrorNotice error={send.error} />
      {step && (
        <div className="stack console-step">
          <span className="eyebrow">
            Step {step.index + 1} of {test.steps}
          </span>
          <p className="console-prompt" role="status">
            {step.prompt}
          </p>
          <div className="row">
            {step.choices.map(({ answer, label }) => (
              <button
                key={answer}
                type="button"
                className="button small"
                onClick={() => send.run({ method: 'POST', body: { step: step.index, answer } }, '/answers')}
              >
                {label}
              </button>
            ))}
          </div>
          <progress value={step.index} max={test.steps} aria-label="Steps done" />
        </div>
      )}
      {test && <Findings test={test} />}
    </section>
  );
}

function Findings({ test: { state, findings } }: { test: WiringTestInfo }): ReactNode {
  const faults = findings.filter(({ verdict }) => verdict === 'dead' || verdict === 'swapped');
  const untested = findings.filter(({ verdict }) => verdict === 'untested').length;
  const labelOf = ({ part, name }: WiringFinding): string =>
    part === 'cell' ? `cell ${name}` : [name, PARTS[part]].join(' ').trim();
  return (
    <>
      <ul className="console-findings">
        {findings.map((finding) => (
          <li key={labelOf(finding)} className={`badge ${TONES[finding.verdict]}`}>
            {labelOf(finding)}: {finding.verdict}
          </li>
        ))}
      </ul>
      {faults.map(({ verdict, message }) => (
        <p key={message} className={`notice ${TONES[verdict]}`}>
          {message}
        </p>
      ))}
      {state === 'interrupted' && <p className="notice">The test was stopped, or the box went offline.</p>}
      {state === 'finished' && faults.length === 0 && (
        <p className={`notice ${untested > 0 ? '' : 'good'}`}>
          {untested > 0 ? `No fault was found, but ${untested} of the steps had no answer.` : 'Everything works.'}
        </p>
      )}
    </>
  );
}
