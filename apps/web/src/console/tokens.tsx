import type { ReactNode } from 'react';
import { Dialog } from '../shell/dialog';
import { download } from '../shell/download';
import { countOf } from './words';

const MOST_SHOWN = 100;

export interface Login {
  id: string;
  token: string;
}

/** New tokens, which the server will not show again. */
export function TokensDialog({
  title,
  logins,
  onClose,
}: {
  title: string;
  logins: Login[];
  onClose: () => void;
}): ReactNode {
  // Neither an id nor a token can hold a comma or begin a formula.
  const save = (): void =>
    download('tokens.csv', new Blob(['id,token\r\n', ...logins.map(({ id, token }) => `${id},${token}\r\n`)]));
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="small muted">
        A box logs in to MQTT with its id and its token, which is shown this once. <code>arcade provision</code> and{' '}
        <code>arcade bridge</code> fetch tokens by themselves.
      </p>
      <div className="scroller console-tokens">
        <table className="table">
          <tbody>
            {logins.slice(0, MOST_SHOWN).map(({ id, token }) => (
              <tr key={id}>
                <th scope="row">{id}</th>
                <td className="mono">{token}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <button type="button" className="button primary" onClick={save}>
        Download {logins.length > 1 ? `the tokens of ${countOf(logins.length)}` : 'the token'}
      </button>
    </Dialog>
  );
}
