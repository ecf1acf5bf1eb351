/** "Find me" opens the reader's page of the leaderboard; this brings their row into view. */

if (new URLSearchParams(location.search).has("me")) {
  document.querySelector(".leaders [aria-current]")?.scrollIntoView({ block: "center" });
}
