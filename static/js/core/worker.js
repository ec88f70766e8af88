// Installs the service worker, which shows the offline page and push notices.

/** Resolves once it is registered. Plain HTTP has no service workers, except on localhost. */
export async function registerWorker() {
  await navigator.serviceWorker?.register(document.body.dataset.worker, { updateViaCache: "all" });
}
