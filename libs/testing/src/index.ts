export * from './api';
export * from './arcade';
export * from './process';
export * from './programs';
export * from './slow-link';
export * from './small-disk';
export * from './until';
export * from './wall-clock';
