// What the page's scripts share, and the simplest controls.
export const latest = {};

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Listens on the document, so that it holds for every task's page. */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element && !element.disabled) listener(element, event);
  });
}

on("click", "[data-press]", (button) => {
  const subject = button.closest(".context")?.dataset.subject;
  latest.pressed ??= subject ? `${button.id} ${subject}` : button.id;
});

on("click", "[role=tab]", (tab) => {
  const sheets = tab.parentElement.nextElementSibling.children;
  [...tab.parentElement.children].forEach((each, at) => {
    each.toggleAttribute("aria-selected", each === tab);
    sheets[at].hidden = each !== tab;
  });
});

on("input", ".slider", (slider, { target }) => (slider.querySelector("output").value = target.value));

on("click", "[data-closes]", (button) => button.closest(".veil").remove());
on("keydown", "body", (_, { key }) => key === "Escape" && all(".veil").at(-1)?.remove());
