{% load static %}// The service worker. It is served from /sw.js, because its address sets which pages it covers.

// It stores the offline page and that page's files when it is installed, and never anything else.
const CACHE = "offline-{{ version }}";
const OFFLINE = "{% url 'offline' %}";
const FILES = {{ files|safe }};

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([OFFLINE, ...FILES])).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  // A page's request then sets out while this script is still starting.
  await registration.navigationPreload?.enable();
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
}

addEventListener("fetch", (event) => {
  const { mode, method, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(networkOr(OFFLINE, event));
  else if (FILES.includes(pathname)) event.respondWith(networkOr(pathname, event));
});

async function networkOr(stored, { request, preloadResponse }) {
  let reply = Response.error();
  try {
    reply = (await preloadResponse) ?? (await fetch(request));
    if (!isProxysExcuse(reply)) return reply;
  } catch {
    // There is no connection.
  }
  return (await caches.match(stored, { ignoreVary: true })) ?? reply;
}

// The site's own replies carry this header, and say better what is wrong.
const isProxysExcuse = ({ status, headers }) => [502, 503, 504].includes(status) && !headers.has("X-Request-ID");

addEventListener("push", (event) => {
  const { title, body, path, turns } = event.data.json();
  // With the page as its tag, a game's newest notice takes the place of the one before.
  const options = { body, data: { path }, tag: path, renotify: true, icon: "{% static 'img/icon-192.png' %}" };
  event.waitUntil(registration.showNotification(title, options));
  // With no number, the icon would get a plain dot.
  if (turns !== undefined) event.waitUntil(navigator.setAppBadge?.(turns).catch(() => {}));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(new URL(event.notification.data.path, location.origin).href));
});

async function showPage(url) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find((tab) => tab.url === url)?.focus() ?? clients.openWindow(url);
}
