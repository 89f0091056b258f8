<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="realm" tilewidth="14" tileheight="12" tilecount="24" columns="8">
 <image source="../sprites/OUTSPS.png" width="112" height="36"/>
 <tile id="0" type="pyramid"/>
 <tile id="1" type="forest"/>
 <tile id="2" type="mountain"/>
 <tile id="3" type="swamp"/>
 <tile id="4" type="water"/>
 <tile id="5" type="ether"/>
 <tile id="6" type="lava"/>
 <tile id="7" type="castle"/>
 <tile id="8" type="volcano"/>
 <tile id="9" type="dormant volcano"/>
 <tile id="10" type="door"/>
 <tile id="11" type="ship"/>
 <tile id="12" type="iron tower"/>
 <tile id="13" type="dungeon"/>
 <tile id="14" type="town"/>
 <tile id="15" type="field"/>
 <tile id="16" type="party flying"/>
 <tile id="17" type="party"/>
</tileset>
