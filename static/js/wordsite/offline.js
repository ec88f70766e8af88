// The offline page stands at the address that was asked for, so reloading asks for it again.
const ASK_EVERY = 4_000;

// "online" can come before the line works, and never comes when it was the site that was away.
async function returnIfReachable() {
  if (document.hidden || location.pathname === document.body.dataset.ownPath) return;
  const reply = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (reply && reply.status < 500) location.reload();
}

document.getElementById("retry").addEventListener("click", () => location.reload());
addEventListener("online", returnIfReachable);
setInterval(returnIfReachable, ASK_EVERY);
