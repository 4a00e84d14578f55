// Prints the Khronos validator's errors and warnings for each GLB file, as JSON.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const WARNING = 1;
const reports = [];
for (const path of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  reports.push(issues.messages.filter((message) => message.severity <= WARNING));
}
console.log(JSON.stringify(reports));
