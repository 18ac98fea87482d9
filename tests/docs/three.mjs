// Follows the code of docs/engines.md: plays Walk of the file that is named, and prints what it shows.
import { readFileSync } from 'node:fs';
import { AnimationMixer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

// Node.js decodes no images.
const loader = new GLTFLoader().register(() => ({ name: 'no images', loadTexture: () => Promise.resolve(null) }));
const gltf = await loader.parseAsync(new Uint8Array(readFileSync(process.argv[1])).buffer, '');
await addChannels(gltf);
const clip = gltf.animations.find(({ name }) => name === 'Walk');
for (const { name, time } of clip.userData.rigstep.events) console.log(`${name} at ${time}`);
const [body, head, root] = ['Body', 'head', 'root'].map((name) => gltf.scene.getObjectByName(name));
const mixer = new AnimationMixer(gltf.scene);
mixer.clipAction(clip).play();
for (const time of [0, 0.5, 1]) {
  mixer.setTime(time);
  console.log(`${time} s: visible ${body.visible}, blink ${head.userData.blink.toFixed(2)}, root ${root.position.length().toFixed(1)} m`);
}
