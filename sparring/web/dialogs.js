// What all the dialogs share. `changed` is told whether any is open.

export function watchDialogs(changed) {
  const watcher = new MutationObserver(() => changed(document.querySelector("dialog[open]") !== null));
  for (const dialog of document.querySelectorAll("dialog")) {
    watcher.observe(dialog, { attributeFilter: ["open"] });
    for (const button of dialog.querySelectorAll("[data-close]")) button.onclick = () => dialog.close();
    // No form is ever sent: each dialog acts on its own `submit`.
    dialog.addEventListener("submit", (event) => event.preventDefault());
  }
}
