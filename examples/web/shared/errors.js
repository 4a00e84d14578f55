// Says on the page why it is empty. It is no module, so it runs even if every import fails.
addEventListener(
  "error",
  (event) => {
    document.querySelector("[role=alert]").textContent =
      event.message ??
      "A module is missing. Run `make wasm`, then `npm install` in examples/web.";
  },
  { capture: true },
);
