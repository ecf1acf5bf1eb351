/** A browser leaves a focused card where it is if even its edge shows, so bring it into the row. */

for (const card of document.querySelectorAll(".mode")) {
  card.addEventListener("focusin", () => {
    // Not under a finger or a mouse, where the card would move away from its own click.
    if (card.querySelector(":focus-visible")) {
      card.scrollIntoView({ block: "nearest", inline: "start" });
    }
  });
}
