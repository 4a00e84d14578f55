// The root of the bundle: the viewer, and the backend that suits a page.

import { embeddedBackend, httpBackend } from "./backends.js";
import { mount } from "./main.js";

export { mount };

/** `answers` are those of a saved page, or null where a server is behind it. */
export function start(element, answers) {
  return mount(element, answers ? embeddedBackend(answers) : httpBackend());
}
