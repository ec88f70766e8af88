// The offline page stands at the address that was asked for, so reloading asks for it again.
document.getElementById("retry").addEventListener("click", () => location.reload());
addEventListener("online", () => location.reload());
