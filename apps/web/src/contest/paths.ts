export const contestPath = (id: string): string => `/contest/${id}`;

export const tvPath = (id: string): string => `${contestPath(id)}/tv`;

export const contestRoute = (id: string): string => `/api/contests/${encodeURIComponent(id)}`;
