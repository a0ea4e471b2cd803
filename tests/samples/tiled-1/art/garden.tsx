<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="garden" tilewidth="16" tileheight="16" tilecount="12" columns="6">
 <image source="garden.png" width="96" height="32"/>
 <tile id="2">
  <properties>
   <property name="blocks" value="pit"/>
  </properties>
  <animation>
   <frame tileid="2" duration="400"/>
   <frame tileid="3" duration="400"/>
  </animation>
 </tile>
 <tile id="4">
  <objectgroup name="Things">
   <object id="1" x="0" y="0" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <properties>
   <property name="blocks" value="nothing"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="enemy" value="crab"/>
   <property name="health" type="float" value="12"/>
   <property name="name" value="Crab"/>
   <property name="speed" type="float" value="45"/>
   <property name="tags" value=""/>
  </properties>
  <objectgroup name="Things">
   <object id="1" x="3" y="7" width="10" height="8"/>
  </objectgroup>
 </tile>
 <tile id="8">
  <properties>
   <property name="animation" value="move"/>
   <property name="enemy" value="crab"/>
  </properties>
  <objectgroup name="Things">
   <object id="1" x="1" y="5" width="14" height="10"/>
  </objectgroup>
  <animation>
   <frame tileid="8" duration="150"/>
   <frame tileid="9" duration="150"/>
  </animation>
 </tile>
 <tile id="9">
  <objectgroup name="Things">
   <object id="1" x="1" y="4" width="14" height="11"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <properties>
   <property name="blocks" value="obstacle"/>
   <property name="health" type="float" value="5"/>
   <property name="name" value="Urn"/>
   <property name="prop" value="urn"/>
  </properties>
 </tile>
</tileset>
