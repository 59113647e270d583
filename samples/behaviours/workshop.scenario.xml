<?xml version="1.0" encoding="UTF-8"?>
<!-- worldc run workshop.veml, with this file as its scenario: a robot arm welds a seam. -->
<scenario xmlns="urn:worldc:sim:1">
  <attach to="torch">
    <patrol speed="0.35" route="0.9,0.2,0.4; 0.7,0.6,0; 0.9,0.2,-0.4"/>
    <spawn template="spark" min-interval="0.004" max-interval="0.04" lock-rotation="x z"
           extent-min="-0.05,0,-0.05" extent-max="0.05,0.1,0.05"/>
  </attach>
  <attach to="elbow">
    <follow target="torch" min-distance="0.45" max-distance="0.6"/>
  </attach>
  <attach to="upper">
    <dual-anchor bottom="shoulder" top="elbow" fit="bounds"/>
  </attach>
  <attach to="lower">
    <dual-anchor bottom="elbow" top="torch" fit="bounds"/>
  </attach>
  <attach to="shield">
    <triple-anchor top-left="shoulder" top-right="elbow" bottom-right="torch" fit="bounds"/>
  </attach>
  <attach to="spark">
    <template/>
    <falling speed="0" acceleration="9.81"/>
    <lifetime seconds="0.8"/>
  </attach>
</scenario>
