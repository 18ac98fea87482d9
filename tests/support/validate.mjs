// Prints the Khronos validator's errors for each file named, one a line.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import validator from 'gltf-validator';

for (const file of process.argv.slice(2)) {
  const read = async (name) => new Uint8Array(await readFile(name));
  const externalResourceFunction = (uri) => read(path.join(path.dirname(file), decodeURIComponent(uri)));
  const { issues } = await validator.validateBytes(await read(file), { externalResourceFunction, maxIssues: 0 });
  for (const { severity, code, pointer } of issues.messages) {
    if (severity === 0) console.log(`${path.basename(file)}: ${code} at ${pointer}`);
  }
}
