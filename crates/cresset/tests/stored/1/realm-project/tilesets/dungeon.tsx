<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="dungeon" tilewidth="14" tileheight="12" tilecount="24" columns="8">
 <image source="../sprites/DNGNSPS.png" width="112" height="36"/>
 <tile id="0" type="ladder up"/>
 <tile id="1" type="ladder down"/>
 <tile id="2" type="earth"/>
 <tile id="3" type="corpse"/>
 <tile id="4" type="water"/>
 <tile id="5" type="stalactites"/>
 <tile id="6" type="table"/>
 <tile id="7" type="floor"/>
 <tile id="8" type="door"/>
 <tile id="9" type="lava"/>
 <tile id="10" type="chest"/>
 <tile id="11" type="Mordock"/>
 <tile id="12" type="trap"/>
 <tile id="13" type="special monster"/>
 <tile id="14" type="high priest"/>
 <tile id="15" type="monster"/>
 <tile id="16" type="unused"/>
 <tile id="17" type="party"/>
</tileset>
