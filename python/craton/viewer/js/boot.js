// A page's only script. Python writes it there, after the text of loader.js.

import { embedded, gunzip, load, showFailure } from "./loader.js";

const element = document.getElementById("viewer");
try {
  const { start } = await load(embedded("modules"), "page.js");
  const answers = embedded("answers");
  await start(element, answers && (await gunzip(answers).arrayBuffer()));
} catch (error) {
  showFailure(element, error);
  throw error;
}
