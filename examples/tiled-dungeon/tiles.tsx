<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="17" columns="17">
 <image source="tiles.png" width="272" height="16"/>
 <tile id="2" type="Water">
  <properties>
   <property name="needs" value="flippers"/>
  </properties>
 </tile>
 <tile id="3" type="Ice">
  <properties>
   <property name="ice" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="Belt">
  <properties>
   <property name="conveyor" value="left"/>
  </properties>
 </tile>
 <tile id="5" type="Crumbling">
  <properties>
   <property name="fragile" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="Ledge">
  <properties>
   <property name="one_way" value="right"/>
  </properties>
 </tile>
 <tile id="7" type="Player"/>
 <tile id="8" type="Exit"/>
 <tile id="9" type="Key"/>
 <tile id="10" type="Door"/>
 <tile id="11" type="Stairs"/>
 <tile id="12" type="Pit"/>
 <tile id="13" type="Switch"/>
 <tile id="14" type="Gate"/>
 <tile id="15" type="Plate"/>
 <tile id="16" type="Block"/>
</tileset>
