// Runs in the workbench's page. code-server serves webviews from the same origin, so it sees into them too.
{
  const INPUTS = ['keydown', 'pointerup', 'beforeinput'];

  const documentsIn = (document) => [
    document,
    ...[...document.querySelectorAll('iframe')]
      .filter((frame) => isVisible(frame) && frame.contentDocument)
      .flatMap((frame) => documentsIn(frame.contentDocument)),
  ];
  const isVisible = (element) => element.checkVisibility({ visibilityProperty: true });
  const shows = ({ selector, text = '' }) =>
    documentsIn(document).some((each) =>
      [...each.querySelectorAll(selector)].some((element) => element.textContent.includes(text) && isVisible(element)),
    );
  const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

  let inputAt;
  let shownAt;
  const noteInput = ({ currentTarget, timeStamp }) => (inputAt ??= currentTarget.performance.timeOrigin + timeStamp);

  async function watch(sights) {
    do await nextFrame();
    while (!sights.every(shows));
    // A task that is queued in a frame's callback runs once that frame is painted.
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    return performance.timeOrigin + performance.now();
  }

  globalThis.stopwatch = {
    /** False while the sights are on screen already. */
    arm(sights) {
      if (sights.every(shows)) return false;
      inputAt = undefined;
      for (const { defaultView } of documentsIn(document)) {
        for (const type of INPUTS) defaultView.addEventListener(type, noteInput, true);
      }
      shownAt = watch(sights);
      return true;
    },

    async read(timeoutMs) {
      const at = await Promise.race([shownAt, new Promise((resolve) => setTimeout(resolve, timeoutMs))]);
      if (at === undefined) throw new Error(`The result did not show within ${timeoutMs} ms.`);
      if (inputAt === undefined) throw new Error('The result showed without a key or a click.');
      return at - inputAt;
    },
  };
}
