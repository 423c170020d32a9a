// What several views need for pointers, keys and menus.
import { byId, selectById, setChildren } from "../../pages/dom.js";

const MOST_SIDE = 16;

/**
 * Follows a pointer from its press to its release.
 * @param {PointerEvent} press
 * @param {(x: number, y: number) => void} onMove Gets the pixels from the press.
 * @param {(last: PointerEvent) => void} [onEnd]
 */
export function followDrag(press, onMove, onEnd = () => {}) {
  const drag = new AbortController();
  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} kind
   * @param {(event: PointerEvent) => void} handle
   */
  const listen = (kind, handle) =>
    document.addEventListener(kind, (event) => event.pointerId === press.pointerId && handle(event), {
      signal: drag.signal,
    });
  const end = (/** @type {PointerEvent} */ event) => {
    drag.abort();
    onEnd(event);
  };
  listen("pointermove", (event) => onMove(event.clientX - press.clientX, event.clientY - press.clientY));
  listen("pointerup", end);
  listen("pointercancel", end);
}

/** @type {Record<string, [x: number, y: number] | undefined>} */
export const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {string} id
 * @param {number} side
 */
export function offerSides(id, side) {
  const least = Math.min(side, 2);
  setChildren(
    byId(id),
    Array.from({ length: MOST_SIDE + 1 - least }, (_, index) => new Option(String(least + index))),
  );
  selectById(id).value = String(side);
}
