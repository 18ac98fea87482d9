// browse.mjs LEVEL.glb: serves examples/level to headless Chromium, presses the page's first button, and prints
// what the page says before and after.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const level = process.argv[2];
const tests = fileURLToPath(new URL('..', import.meta.url));
const TYPES = { '.html': 'text/html', '.js': 'text/javascript' };
const USER = `<script type="module">
  const says = () => [...document.querySelectorAll('p, li')].map((row) => row.lastChild.textContent).join('\\n');
  while (says().startsWith('Loading')) await new Promise((wake) => setTimeout(wake, 50));
  await document.querySelector('img').decode().catch(() => {});
  const before = says();
  document.querySelector('button')?.click();
  fetch('/', { method: 'POST', body: \`\${before}\\nThumbnail: \${document.querySelector('img').naturalWidth}\\nPressed\\n\${says()}\` });
</script>`;

function content(name) {
  if (name === '/level.glb') return readFile(level);
  if (name.startsWith('/node_modules/')) return readFile(path.join(tests, name));
  const file = readFile(path.join(tests, '../examples/level', name));
  return name === '/index.html' ? file.then((page) => page + USER) : file;
}

const server = createServer(async (request, response) => {
  const name = new URL(request.url, 'http://localhost').pathname;
  if (request.method === 'POST') server.emit('report', await text(request));
  const body = await content(name).catch(() => null);
  response.writeHead(body ? 200 : 404, { 'content-type': TYPES[path.extname(name)] ?? 'application/octet-stream' }).end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');

// Its sandbox cannot start as root, as in a container. It looks up no name, so it reaches only this server.
const browser = spawn('chromium', ['--headless', '--no-sandbox', '--disable-background-networking', '--no-first-run', '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--use-angle=swiftshader', '--enable-unsafe-swiftshader',
  `--user-data-dir=${path.join(path.dirname(level), 'browser')}`, `http://127.0.0.1:${server.address().port}/index.html`], { stdio: 'ignore' });
const closed = once(browser, 'exit');
try {
  console.log(...await once(server, 'report', { signal: AbortSignal.timeout(240_000) }));
} finally {
  browser.kill();
  await closed;
  server.close();
  server.closeAllConnections();
}
