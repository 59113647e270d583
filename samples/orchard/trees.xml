<?xml version="1.0" encoding="UTF-8"?>
<!-- A library: a base asset and its heir. worldc-xml3d(7) walks through it. -->
<xml3d xmlns="http://www.xml3d.org/2009/xml3d">
  <material id="bark" model="urn:xml3d:material:diffuse">
    <float3 name="diffuseColor">0.4 0.26 0.13</float3>
  </material>
  <material id="leaves" model="urn:xml3d:material:diffuse">
    <float3 name="diffuseColor">0.2 0.5 0.2</float3>
  </material>

  <data id="spike">
    <float3 name="position">-1 0 -1   1 0 -1   1 0 1   -1 0 1   0 2 0</float3>
    <int name="index">0 4 1   1 4 2   2 4 3   3 4 0   0 1 2   0 2 3</int>
  </data>

  <asset id="tree">
    <assetdata name="season">
      <float name="growth">0</float>
    </assetdata>
    <assetmesh name="trunk" src="#spike" material="#bark" style="transform: scale3d(0.2, 1, 0.2)"/>
    <assetmesh name="crown" src="#spike" includes="season" material="#leaves"
               style="transform: translateY(1px)"
               compute="position = xflow.morph(position, shoots, growth)" filter="remove(shoots)">
      <float3 name="shoots">0 0 0   0 0 0   0 0 0   0 0 0   0 1 0</float3>
    </assetmesh>
  </asset>

  <asset id="apple-tree" src="#tree">
    <assetdata name="season">
      <float name="growth">0.5</float>
    </assetdata>
    <assetmesh name="apple" src="#spike" style="transform: translate3d(0.6px, 0.8px, 0) scale3d(0.1, 0.1, 0.1)">
      <float3 name="diffuseColor">0.8 0.1 0.1</float3>
    </assetmesh>
  </asset>
</xml3d>
