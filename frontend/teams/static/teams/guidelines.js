/** The project's guidelines, in a panel of the editor. */

import { register } from "../editor/extensions.js";
import { element } from "../js/dom.js";

const panel = element("div");
const editor = await register({ title: "Guidelines", panel });

// They can be long, so they are fetched when the panel is first opened.
const watcher = new IntersectionObserver(async (entries) => {
  if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
  await editor.attempt(async () => {
    const response = await fetch(`/projects/${editor.state.record.project}/guidelines/`).catch(
      () => null,
    );
    const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
    const guidelines = page.getElementById("guidelines");
    if (!guidelines)
      throw new Error("The guidelines did not load. Check the connection, and open them again.");
    panel.replaceChildren(guidelines);
    watcher.disconnect();
  });
});
watcher.observe(panel);
