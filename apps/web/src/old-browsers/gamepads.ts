// Chromium 87 gives its gamepads in a list that has none of an array's methods.
if (typeof navigator.getGamepads === 'function') {
  const getList = navigator.getGamepads.bind(navigator);
  navigator.getGamepads = () => Array.from(getList());
}
