// three.js's AnimationMixer on the work that bench/runtime.c times: mixer.mjs FILE.glb. It prints nanoseconds a
// joint for sampling one clip, and for a frame of two blended clips with their world matrices.
import { readFileSync } from 'node:fs';
import { AnimationMixer, MeshBasicMaterial } from '../tests/node_modules/three/build/three.module.js';
import { GLTFLoader } from '../tests/node_modules/three/examples/jsm/loaders/GLTFLoader.js';

const STEPS = 250;
const TIMINGS = 5;

// Node.js decodes no images, and none are needed.
const loader = new GLTFLoader().register(() => ({ name: 'plain', loadMaterial: async () => new MeshBasicMaterial() }));
const { scene, animations, parser } = await loader.parseAsync(new Uint8Array(readFileSync(process.argv[2])).buffer, '');

/** The mean over the clips of the least time for each. */
function measure(weights, finish) {
  let sum = 0;
  for (const first of animations.keys()) {
    const mixer = new AnimationMixer(scene);
    weights.forEach((weight, i) => mixer.clipAction(animations[(first + i) % animations.length]).setEffectiveWeight(weight).play());
    let least = Infinity;
    for (let timing = 0; timing < TIMINGS; timing++) {
      const start = process.hrtime.bigint();
      for (let step = 0; step < STEPS; step++) {
        mixer.update(1 / 60);
        finish();
      }
      least = Math.min(least, Number(process.hrtime.bigint() - start));
    }
    mixer.stopAllAction();
    sum += least / STEPS;
  }
  return (sum / animations.length / parser.json.nodes.length).toFixed(2);
}

const jobs = () => [measure([1], () => {}), measure([0.6, 0.4], () => scene.updateMatrixWorld())];
jobs(); // Lets the compiler warm up.
console.log(jobs().join(' '));
