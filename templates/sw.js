{% load static %}// The service worker. It is served from /sw.js, because its address sets which pages it covers.

addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  // With the page as its tag, a game's newest notice takes the place of the one before.
  const options = { body, data: { path }, tag: path, renotify: true, icon: "{% static 'img/icon.svg' %}" };
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(new URL(event.notification.data.path, location.origin).href));
});

async function showPage(url) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find((tab) => tab.url === url)?.focus() ?? clients.openWindow(url);
}
