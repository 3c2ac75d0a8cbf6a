import type { Problem } from '@arcade/protocol/http/problem';
import { api, ApiError, type Call } from './api';
import { useShared } from './shared';
import { Stored } from './stored';

/** The admin token or a key. `wasRefused` says that the server has turned the last one down, and `problem` why. */
export const operator = new Stored<{ token?: string; wasRefused?: boolean; problem?: Problem }>('arcade.operator');

export const useOperatorToken = (): string | undefined => useShared(operator)?.token;

/** Calls back at signing out, and when another key takes the place of the last. */
export function onOtherOperator(listener: () => void): void {
  let last = operator.get()?.token;
  operator.subscribe(() => {
    const { token } = operator.get() ?? {};
    if (token === last) return;
    last = token;
    listener();
  });
}

/** The token in what was pasted: a token, or a whole sign-in link. */
export function tokenIn(text: string): string {
  const linked = /#token=(.+)/.exec(text.trim())?.[1];
  if (!linked) return text.trim();
  return new URLSearchParams(`token=${linked.replaceAll('+', '%2B')}`).get('token') ?? linked;
}

/** Calls as the operator. A token that the server refuses is forgotten, which brings back the sign-in form. */
export async function operatorApi<Answer>(path: string, call?: Call): Promise<Answer> {
  const token = operator.get()?.token;
  try {
    return await api<Answer>(path, { ...call, token });
  } catch (error) {
    const refused = error instanceof ApiError && error.status === 401;
    if (refused && token && token === operator.get()?.token) operator.set({ wasRefused: true, problem: error.problem });
    throw error;
  }
}
