/** The felt: whatever lies on it, at the largest size at which it all fits. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { text } from "../strings.js";
import { classes, html } from "./html.js";

/** Of a rack piece's width. Below the least, the zone scrolls instead. */
const SCALES = [0.92, 0.85, 0.78, 0.72, 0.66, 0.61, 0.56, 0.52, 0.48];

/** @param {HTMLElement} zone */
function fit(zone) {
  for (const scale of SCALES) {
    zone.style.setProperty("--scale", `${scale}`);
    if (zone.scrollHeight <= zone.clientHeight && zone.scrollWidth <= zone.clientWidth) return;
  }
}

/**
 * @param {object} props
 * @param {unknown} props.shape changes whenever the room that the children need may have
 * @param {boolean} [props.lit]
 * @param {unknown} [props.over] lies above the children, and takes no room
 * @param {unknown} props.children
 */
export function Felt({ shape, lit, over, children }) {
  const zone = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (zone.current);
    const observer = new ResizeObserver(() => fit(element));
    observer.observe(element, { box: "border-box" });
    fit(element);
    return () => observer.disconnect();
  }, [shape]);

  return html`
    <section class=${classes("felt", { lit })} data-spot="zone" aria-label=${text.felt}>
      <div class="zone" ref=${zone}>${children}</div>
      ${over}
    </section>`;
}
