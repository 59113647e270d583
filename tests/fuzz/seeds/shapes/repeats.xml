<xml3d xmlns="http://www.xml3d.org/2009/xml3d">
  <mesh id="m0" type="points"><float3 name="position">0 0 0</float3></mesh>
  <mesh id="m1" type="points"><float3 name="position">0 1 0</float3></mesh>
  <mesh id="m2" type="points"><float3 name="position">0 2 0</float3></mesh>
  <mesh id="m3" type="points"><float3 name="position">0 3 0</float3></mesh>
  <model src="#a0" style="transform: none"/>
  <model src="#a1" style="transform: none"/>
  <model src="#a2" style="transform: none"/>
</xml3d>
