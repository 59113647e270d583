<?xml version="1.0"?>
<!DOCTYPE xml3d [<!ENTITY e "]>">]>
<xml3d xmlns="http://www.xml3d.org/2009/xml3d" xmlns:x="urn:x">
  <data id="a">
    <float3 name="cut">~</float3>
    <int name="parted">~<!-- <int>~</int> -->~</int>
    <float name="marked"><![CDATA[~]]>&#49;<?pi ~?></float>
    <x:float x:int="~">~</x:float>
  </data>
</xml3d>
