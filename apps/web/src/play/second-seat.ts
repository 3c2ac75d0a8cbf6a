import { api } from '../shell/api';

/** Parts a host and an invited guest. Either of them may ask. */
export const freeSecondSeat = ({ id, token }: { id: string; token: string }): Promise<unknown> =>
  api(`/api/guests/${id}`, { method: 'PATCH', body: { opponent: null }, token });
