// The root of the bundle: the viewer with any controls below it, in a page or a widget.

import { embeddedBackend, httpBackend } from "./backends.js";
import { controlBar } from "./explore.js";
import { Viewer } from "./main.js";

export async function open(element, backend) {
  const { controls } = (await backend.request("describe", {})).json;
  const viewer = new Viewer(element, backend);
  element.viewer = viewer;
  if (controls?.length) element.after(controlBar(controls, viewer));
  await viewer.reload();
  return viewer;
}

/** `answers` are those of a saved page, or null where a server is behind it. */
export function start(element, answers) {
  return open(element, answers ? embeddedBackend(answers) : httpBackend());
}
