// places.mjs FILE CLIP TIME...: where three.js puts every node of a .glb, as JSON: [time][node] = [x, y, z].
import { readFileSync } from 'node:fs';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const [path, clip, ...times] = process.argv.slice(2);
const bytes = readFileSync(path);
// Node.js decodes no images.
const loader = new GLTFLoader().register(() => ({ name: 'no images', loadTexture: () => Promise.resolve(null) }));
const gltf = await loader.parseAsync(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length), '');
const nodes = await gltf.parser.getDependencies('node');
const mixer = new AnimationMixer(gltf.scene);
const action = mixer.clipAction(gltf.animations[Number(clip)]).setLoop(LoopOnce).play();
action.clampWhenFinished = true;
const places = times.map((time) => {
  mixer.setTime(Number(time));
  return nodes.map((node) => node.getWorldPosition(new Vector3()).toArray());
});
console.log(JSON.stringify(places));
