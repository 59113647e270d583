<?xml version="1.0"?>
<!DOCTYPE xml3d [<!ENTITY e "]>">]>
<xml3d xmlns="http://www.xml3d.org/2009/xml3d" xmlns:x="urn:x">
  <data id="a">
    <float3 name="cut">1 2 3</float3>
    <int name="parted">1 2 3<!-- <int>1 2 3</int> -->1 2 3</int>
    <float name="marked"><![CDATA[1 2 3]]>&#49;<?pi 1 2 3?></float>
    <x:float x:int="1 2 3">1 2 3</x:float>
  </data>
</xml3d>
