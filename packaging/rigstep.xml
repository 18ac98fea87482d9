<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/gltf-binary">
    <comment>glTF model</comment>
    <glob pattern="*.glb"/>
  </mime-type>
  <mime-type type="model/gltf+json">
    <comment>glTF model</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.gltf"/>
  </mime-type>
  <mime-type type="model/obj">
    <comment>OBJ model</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.obj"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>COLLADA model</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/x-bvh">
    <comment>BVH motion capture</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.bvh"/>
  </mime-type>
  <mime-type type="text/x-rigstep-recipe">
    <comment>Rigstep recipe</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rigstep"/>
  </mime-type>
  <mime-type type="model/x-rigstep-baked">
    <comment>Rigstep baked animation</comment>
    <glob pattern="*.rgs"/>
  </mime-type>
</mime-info>
