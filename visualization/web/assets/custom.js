// Follow the system's light or dark until the user chooses. Solara's own setting for this leaves
// the page blank.
if (!localStorage.getItem(":solara:theme.variant")) localStorage.setItem(":solara:theme.variant", '"auto"');
changeThemeCSS(inDarkMode() ? "dark" : "light");

// A reload goes back to the latest run, which the address does not hold while it plays.
if (performance.getEntriesByType("navigation")[0].type != "reload") sessionStorage.removeItem("gale.run");
if (sessionStorage.getItem("gale.run")) history.replaceState(null, "", "?" + sessionStorage.getItem("gale.run"));

// After a failed attempt, Solara's client waits up to half a minute before it connects again.
setInterval(async () => {
  const kernel = window.solara?.debug?.kernel();
  if (kernel?.connectionStatus != "connecting" || kernel._ws?.readyState < WebSocket.CLOSING) return;
  if (await fetch("readyz").catch(() => null)) kernel.reconnect();
}, 1000);
