// Acts on the report page as a user would, then replaces it with the result, as JSON.
(() => {
  const visibleSites = () =>
    [...document.querySelectorAll("#calls tbody tr")]
      .filter((row) => row.getClientRects().length > 0)
      .map((row) => Number(row.dataset.site));
  const clickHeader = (title) =>
    [...document.querySelectorAll("#calls th button")].find((it) => it.textContent === title).click();
  const enter = (selector, value) => {
    const control = document.querySelector(selector);
    control.value = value;
    control.dispatchEvent(new Event("input"));
  };

  const result = (() => {
    /* script */
  })();

  // The text of this element is dumped without escapes.
  const output = document.createElement("xmp");
  output.textContent = JSON.stringify(result);
  document.body.replaceChildren(output);
})();
