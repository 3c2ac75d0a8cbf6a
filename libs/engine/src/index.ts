export * from './catalogue';
export { muted } from './frame';
export * from './output/output';
export * from './public';
export { Random } from './random';
export { RECORDING_FORMAT, recordingSchema } from './recording';
