// Tells a press that was meant for what is on the page from one meant for what was there before.

export const DOUBLE_CLICK_MS = 600;

let lastPress = 0;
for (const type of ["pointerdown", "pointerup", "keydown"]) {
  addEventListener(type, () => (lastPress = performance.now()), { capture: true });
}

/** Waits until no button or key has been pressed for so long, from now on. */
export async function handAtRest(milliseconds) {
  for (let left = milliseconds; left > 0; left = lastPress + milliseconds - performance.now()) {
    await new Promise((done) => setTimeout(done, left));
  }
}
