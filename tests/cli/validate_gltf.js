// Prints, as JSON, the errors that Khronos's validator finds in each file named.
const fs = require("fs");
const validator = require("gltf-validator");

async function errorsIn(file) {
  const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
  return report.issues.messages.filter((message) => message.severity === 0).map((message) => ({ file, ...message }));
}

Promise.all(process.argv.slice(2).map(errorsIn)).then((errors) => console.log(JSON.stringify(errors.flat())));
