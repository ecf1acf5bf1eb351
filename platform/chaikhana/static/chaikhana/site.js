/** What runs on every page. It waits for the page's own code, which a slow network needs first. */

if (document.querySelector("time")) import(import.meta.resolve("./times.js"));

addEventListener("load", () => {
  import(import.meta.resolve("./theme.js"));
  import(import.meta.resolve("social/bell.js"));
  // Browsers offer one only over HTTPS and on localhost.
  navigator.serviceWorker?.register("/worker.js");
});
