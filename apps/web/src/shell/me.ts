// Who is signed in, and so what the pages offer.
import { coversSite, hasRole, type Role } from '@arcade/protocol';
import type { Principal } from '@arcade/protocol/http/keys';
import { useQuery } from '@tanstack/react-query';
import { useOperatorToken } from './operator';
import { operatorQuery } from './queries';

export const meQuery = operatorQuery<Principal>('/api/me');

/** None while nobody is signed in, or the arcade has not said yet. `SignedInAs` keeps it fresh. */
export function useMe(): Principal | undefined {
  const isSignedIn = useOperatorToken() !== undefined;
  const { data } = useQuery({ ...meQuery, enabled: isSignedIn, staleTime: Infinity });
  return isSignedIn ? data : undefined;
}

export function useMay(role: Role): boolean {
  const me = useMe();
  return me !== undefined && hasRole(me, role);
}

/** For what is about the whole arcade, which a key that is kept to some sites may not touch. */
export function useMayEverywhere(role: Role): boolean {
  const me = useMe();
  return me !== undefined && hasRole(me, role) && coversSite(me, null);
}
