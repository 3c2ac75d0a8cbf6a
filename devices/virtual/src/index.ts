export * from './box';
export * from './builds';
export * from './panel';
