/** Taps, holds and drags on elements marked `data-spot`, from a finger, a mouse or a key. */

/**
 * @typedef {object} Spot
 * @property {string} kind its `data-spot`
 * @property {number} at its `data-at`
 * @property {number} across how far from its left edge to its right the pointer is, from 0 to 1
 */

/**
 * @typedef {object} Handler
 * @property {(spot: Spot) => void} tap
 * @property {(spot: Spot) => boolean} hold whether holding means anything there
 * @property {(spot: Spot) => boolean} lift whether there is anything to drag
 * @property {(spot: Spot | null) => void} drop null when the drag came to nothing
 */

const HOLD_MS = 400;
const SLOP_PX = 7;
const ECHO_MS = 1000;

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} follower is kept under the pointer during a drag
 * @param {Handler} handler
 */
export function listen(root, follower, handler) {
  /** @type {{id: number, x: number, y: number, spot: Spot, stage: string} | null} */
  let press = null;
  let point = { x: 0, y: 0 };
  let timer = 0;
  let frame = 0;
  let releasedAt = -Infinity;
  /** @type {Element | null} */
  let hovered = null;

  const under = () => spotted(document.elementFromPoint(point.x, point.y));

  /** @param {Element | null} element */
  function hover(element) {
    if (element === hovered) return;
    hovered?.removeAttribute("data-over");
    element?.setAttribute("data-over", "");
    hovered = element;
  }

  function paint() {
    frame = 0;
    hover(under());
    follower.style.transform = `translate(${point.x}px, ${point.y}px)`;
  }

  /** @param {Spot | null} target */
  function end(target = null) {
    const wasDragging = press?.stage === "dragging";
    press = null;
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    frame = 0;
    hover(null);
    if (wasDragging) handler.drop(target);
  }

  root.addEventListener("pointerdown", (event) => {
    // Whatever went before, even a press whose end never came, is over.
    end();
    const element = spotted(event.target);
    if (!element || !event.isPrimary || event.button !== 0) return;
    const { pointerId: id, clientX: x, clientY: y } = event;
    const began = { id, x, y, spot: read(element, x), stage: "pressed" };
    press = began;
    timer = setTimeout(() => {
      if (handler.hold(began.spot)) began.stage = "held";
    }, HOLD_MS);
  });

  addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    point = { x: event.clientX, y: event.clientY };
    if (press.stage === "dragging") {
      frame ||= requestAnimationFrame(paint);
    } else if (Math.hypot(point.x - press.x, point.y - press.y) > SLOP_PX) {
      clearTimeout(timer);
      if (!handler.lift(press.spot)) return;
      press.stage = "dragging";
      paint();
    }
  });

  addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { spot, stage } = press;
    releasedAt = event.timeStamp;
    point = { x: event.clientX, y: event.clientY };
    const element = under();
    const target = element && read(element, point.x);
    end(target);
    const stayed = target?.kind === spot.kind && target.at === spot.at;
    if (stage === "pressed" && stayed) handler.tap(spot);
  });

  for (const type of ["pointercancel", "blur", "orientationchange"]) {
    addEventListener(type, () => end());
  }

  // Left alone, a quick drag is also a fling to Chrome, which then swallows the next tap's click.
  root.addEventListener(
    "touchmove",
    (event) => press?.stage === "dragging" && event.cancelable && event.preventDefault(),
    { passive: false },
  );

  // The click that follows a touch would land on whatever the tap has just opened.
  for (const type of ["touchend", "contextmenu"]) {
    root.addEventListener(type, (event) => {
      if (event.cancelable && spotted(event.target)) event.preventDefault();
    });
  }

  root.addEventListener("click", (event) => {
    const element = spotted(event.target);
    // Any other comes from a key or a screen reader, and some of those send a press as well.
    const endsPress = event.timeStamp - releasedAt < (event.detail ? ECHO_MS : 1);
    if (element && !endsPress) handler.tap({ ...read(element, 0), across: 0.5 });
  });
}

/** @param {EventTarget | null} target */
const spotted = (target) => (target instanceof Element ? target.closest("[data-spot]") : null);

/**
 * @param {Element} element
 * @param {number} x
 * @returns {Spot}
 */
function read(element, x) {
  const { left, width } = element.getBoundingClientRect();
  return {
    kind: element.getAttribute("data-spot") ?? "",
    at: Number(element.getAttribute("data-at")),
    across: (x - left) / width,
  };
}
