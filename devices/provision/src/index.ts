export * from './profile';
export * from './provision';
export * from './settings';
