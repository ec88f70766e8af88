// What may be used although one of the oldest browsers lacks it. An entry covers all below it.

const ANYWHERE = [
  // Polish: a browser skips the declaration, and the page works as well.
  "css.properties.cursor",
  "css.properties.overscroll-behavior",
  "css.properties.resize",
  "css.properties.scrollbar-width",
  "css.properties.text-wrap",
  // Each has its counterpart for the other browsers beside it.
  "css.properties.font-family.ui-monospace",
  "css.properties.text-size-adjust",
  "css.properties.user-select",
  "css.selectors.-moz-progress-bar",
  "css.selectors.-webkit-progress-bar",
  "css.selectors.-webkit-progress-value",
  // For a kind of device that the other browsers do not run on.
  "css.at-rules.media.forced-colors",
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.forced-color-adjust",
  "html.elements.meta.name.viewport",
  "html.global_attributes.autocapitalize",
  // Hints, which a browser is free to ignore.
  "html.elements.link.rel.icon",
  "html.elements.link.rel.manifest",
  "html.elements.link.rel.modulepreload",
  "html.elements.meta.name.theme-color",
];

// These scripts ask whether the browser has the feature before they use it.
const ASKED_FOR = {
  "htmx-2.min.js": [
    "api.Document.moveBefore",
    "api.Document.parseHTMLUnsafe_static",
    "api.Document.startViewTransition",
  ],
  "js/core/awake.js": ["api.Navigator.wakeLock"],
  "js/core/senses.js": ["api.Navigator.vibrate"],
  "js/games/watch.js": [
    "api.Document.exitFullscreen",
    "api.Document.fullscreenElement",
    "api.Document.fullscreenEnabled",
    "api.Element.requestFullscreen",
  ],
  "js/players/offer.js": ["api.Notification"],
  "js/players/push.js": ["api.Notification", "api.PushSubscription"],
  // Its two callers ask.
  "js/players/subscribing.js": ["api.Notification", "api.PushManager", "api.PushSubscription"],
  "js/puzzles/results.js": ["api.Navigator.share"],
  "js/wordsite/live.js": ["api.Navigator.setAppBadge"],
  // It shows a notification only in reply to a push.
  "sw.js": ["api.Navigator.setAppBadge", "api.ServiceWorkerRegistration.showNotification"],
};

export function isHarmless(feature, file) {
  const asked = Object.entries(ASKED_FOR).flatMap(([end, features]) =>
    file.endsWith(end) ? features : [],
  );
  return [...ANYWHERE, ...asked].some((entry) => `${feature}.`.startsWith(`${entry}.`));
}
