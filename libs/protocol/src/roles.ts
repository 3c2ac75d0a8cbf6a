// What a key may do. The services enforce it, and the pages offer no more.

/** Each may do all that those before it may. */
export const ROLES = ['viewer', 'moderator', 'host', 'owner'] as const;
export type Role = (typeof ROLES)[number];

export interface Rights {
  role: Role;
  /** Null is the whole arcade. */
  sites: string[] | null;
}

export const hasRole = ({ role }: Rights, least: Role): boolean => ROLES.indexOf(role) >= ROLES.indexOf(least);

/** What belongs to no site, such as a visitor's box, is only for a key that is kept to none. */
export const coversSite = ({ sites }: Pick<Rights, 'sites'>, site: string | null): boolean =>
  sites === null || (site !== null && sites.includes(site));

/** Stands for a box that a key may not see. No box id has an underscore. */
export const OTHER_SITE_ID = 'other_site';
