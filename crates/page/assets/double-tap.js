// Makes a double tap one action, so that it cannot hit what appears beneath the first.

const WITHIN_MS = 500;
const WITHIN_PX = 32;

let last = { time: -Infinity, x: 0, y: 0, mayRepeat: false, isInLeg: false };

/** @param {MouseEvent} event */
function guard(event) {
  const control = event.target instanceof Element && event.target.closest("[data-enter], button, a, dialog");
  const isFromKeyboard = event.detail === 0;
  if (!control || isFromKeyboard) return;
  const now = {
    time: event.timeStamp,
    x: event.clientX,
    y: event.clientY,
    // Two darts in one bed, or the same digit twice, are meant.
    mayRepeat: control.closest("[data-repeats]") !== null,
    isInLeg: control.closest("#leg") !== null,
  };
  const isDouble = now.time - last.time < WITHIN_MS && Math.hypot(now.x - last.x, now.y - last.y) < WITHIN_PX;
  if (isDouble && (now.isInLeg || last.isInLeg) && !(now.mayRepeat && last.mayRepeat)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = now;
  }
}

addEventListener("click", guard, { capture: true });
