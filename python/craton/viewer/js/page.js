// The root of the bundle: the viewer with any controls below it, in a page or a widget.

import { embeddedBackend, httpBackend } from "./backends.js";
import { controlBar } from "./explore.js";
import { mount } from "./main.js";

export async function open(element, backend) {
  const listeners = [];
  const { controls } = (await backend.request("describe", {})).json;
  if (controls?.length) {
    element.after(controlBar(controls, backend, () => Promise.all(listeners.map((reload) => reload()))));
  }
  return mount(element, { ...backend, onChange: (listener) => listeners.push(listener) });
}

/** `answers` are those of a saved page, or null where a server is behind it. */
export function start(element, answers) {
  return open(element, answers ? embeddedBackend(answers) : httpBackend());
}
