<xml3d>
  <data id="d">
    <float3 name="position">0 0 0 1 0 0 0 1 0</float3>
    <float3 name="seq" key="0">0 0 1</float3><float3 name="seq" key="2">0 1 0</float3>
    <float4 name="turn" key="0">0 0 0 1</float4><float4 name="turn" key="1">0 1 0 0</float4>
    <float4 name="weights">1 0 0 0 0.5 0.5 0 0 0 1 0 0</float4>
    <int4 name="bones">0 0 0 0 0 1 0 0 1 1 0 0</int4>
    <float name="keys">0 1 2</float><float name="t">0.5</float>
    <int name="parent">-1 0 1</int><int name="i">1</int><bool name="flag">true false</bool>
  </data>
  <mesh src="#d" compute="a = xflow.lerpSeq(seq, t); b = xflow.lerpKeys(keys, position, t); normal = xflow.add(a, b)"/>
  <mesh src="#d" compute="q = xflow.slerpSeq(turn, t); r = xflow.slerpKeys(keys, weights, t); u = xflow.div(t, keys)"/>
  <mesh src="#d" compute="m = xflow.createTransform({translation: position, rotation: weights}); m = xflow.forwardKinematics(parent, m); position = xflow.skinPosition(position, bones, weights, m)"/>
  <mesh src="#d" compute="m = xflow.createTransformInv(position); m = xflow.forwardKinematicsInv(parent, m); m = xflow.mul(m, m); normal = xflow.skinDirection(position, bones, weights, m)"/>
  <mesh src="#d" compute="m = xflow.createTransform(position); meshTransform = xflow.selectTransform(i, m); xflow.debug.createSkinCubes(m, t)"/>
  <mesh src="#d" type="points" compute="a = xflow.get(position, i); f = xflow.selectBool(i, flag); position = xflow.bufferSelect(a, position, f)"/>
  <mesh src="#d" type="tristrips" compute="a = xflow.sub(position, seq); a = xflow.flipNormal(a); normal = xflow.normalize(a)"><int name="vertexCount">3</int></mesh>
</xml3d>
