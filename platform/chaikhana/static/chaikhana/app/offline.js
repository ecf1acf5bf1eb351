/** Stands in for a page that could not be loaded, and loads it as soon as the server answers. */

const RETRY_MS = 2000;

async function retry() {
  const answer = await fetch("/healthz").catch(() => null);
  if (answer?.ok) location.reload();
}

// Opened by its own address, it stands in for nothing.
if (location.pathname !== "/offline") {
  addEventListener("online", retry);
  setInterval(retry, RETRY_MS);
}
