// Reads the placables and links of a Rigstep level that three.js has loaded.

/** @param {import('three/addons/loaders/GLTFLoader.js').GLTF} gltf */
export function readLevel(gltf) {
  const { version = 1, types = {}, thumbnail } = gltf.userData.rigstep ?? {};
  if (version > 1) throw new Error(`The level has format ${version}; this page knows 1.`);
  const placables = new Map();
  gltf.scene.traverse((object) => {
    const data = object.userData.placable;
    if (data) placables.set(data.id, { object, data, name: object.userData.name, type: types[data.type] ?? {} });
  });
  for (const placable of placables.values()) {
    const links = Object.entries(placable.type.properties ?? {}).filter(([, property]) => property.type === 'links');
    placable.targets = links.flatMap(([name]) => placable.data[name] ?? []).flatMap((id) => placables.get(id) ?? []);
  }
  return { placables, thumbnail };
}

/** Does to a placable's data what its type says that a link does. */
export function trigger({ data, type }) {
  const { set, to, toggle, negate } = type.on_link ?? {};
  if (set) data[set] = to;
  if (negate) data[negate] = -data[negate];
  if (toggle) {
    const choices = type.properties[toggle].choices ?? [false, true];
    data[toggle] = choices[(choices.indexOf(data[toggle]) + 1) % choices.length];
  }
}
