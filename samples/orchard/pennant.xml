<!-- A skinned pennant on a pole of two bones, which sways between three keys. -->
<xml3d xmlns="http://www.xml3d.org/2009/xml3d">
  <material id="cloth" model="urn:xml3d:material:phong">
    <float3 name="diffuseColor">0.8 0.1 0.1</float3>
  </material>

  <dataflow id="skinning" out="position">
    <float3 param="true" name="position"/>
    <int4 param="true" name="bones"/>
    <float4 param="true" name="weights"/>
    <int param="true" name="parents"/>
    <float3 param="true" name="offsets"/>
    <float4 param="true" name="turns"/>
    <float param="true" name="key"/>
    <compute>
      unbound = xflow.createTransformInv({translation: offsets});
      unbound = xflow.forwardKinematicsInv(parents, unbound);
      turn = xflow.slerpSeq(turns, key);
      pose = xflow.createTransform({translation: offsets, rotation: turn});
      pose = xflow.forwardKinematics(parents, pose);
      pose = xflow.mul(unbound, pose);
      position = xflow.skinPosition(position, bones, weights, pose);
    </compute>
  </dataflow>

  <mesh id="pennant" material="#cloth" compute="dataflow['#skinning']">
    <int name="index">0 1 2  1 3 2  2 3 4</int>
    <float3 name="position">-0.3 0 0  0.3 0 0  -0.2 1 0  0.2 1 0  0 2 0</float3>
    <int4 name="bones">0 0 0 0  0 0 0 0  0 1 0 0  0 1 0 0  1 0 0 0</int4>
    <float4 name="weights">1 0 0 0  1 0 0 0  0.5 0.5 0 0  0.5 0.5 0 0  1 0 0 0</float4>
    <int name="parents">-1 0</int>
    <float3 name="offsets">0 0 0  0 1 0</float3>
    <float4 name="turns" key="0">0 0 0 1  0 0 0 1</float4>
    <float4 name="turns" key="1">0 0 0.28 0.96  0 0 0.6 0.8</float4>
    <float4 name="turns" key="2">0 0 0 1  0 0 -0.6 0.8</float4>
    <float name="key">0.25</float>
  </mesh>
</xml3d>
