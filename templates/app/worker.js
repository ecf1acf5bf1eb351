// {% load static %}It stores only the page that says the network is gone. Every other page comes from the
// server, so no release and no hand is ever served stale.
const STORE = "offline-{{ release }}";
const PAGE = "{% url 'offline' %}";
const PARTS = [
  "{% static 'chaikhana/site.css' %}",
  "{% static 'chaikhana/app/offline.css' %}",
  "{% static 'chaikhana/app/offline.js' %}",
  "{% static 'chaikhana/icon.svg' %}",
];

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open(STORE).then((store) => store.addAll([PAGE, ...PARTS])));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  for (const name of await caches.keys()) if (name !== STORE) await caches.delete(name);
  await registration.navigationPreload?.enable();
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") event.respondWith(page(event));
  else if (PARTS.includes(new URL(request.url).pathname)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});

async function page({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return caches.match(PAGE, { ignoreVary: true });
  }
}
