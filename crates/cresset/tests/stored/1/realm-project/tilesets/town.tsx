<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="town" tilewidth="14" tileheight="12" tilecount="32" columns="8">
 <image source="../sprites/TWNSPS.png" width="112" height="48"/>
 <tile id="0" type="food shop"/>
 <tile id="1" type="tree"/>
 <tile id="2" type="pub"/>
 <tile id="3" type="shipyard"/>
 <tile id="4" type="water"/>
 <tile id="5" type="wall"/>
 <tile id="6" type="table"/>
 <tile id="7" type="library"/>
 <tile id="8" type="temple"/>
 <tile id="9" type="weapon shop"/>
 <tile id="10" type="door"/>
 <tile id="11" type="ship"/>
 <tile id="12" type="fire"/>
 <tile id="13" type="road"/>
 <tile id="14" type="armour shop"/>
 <tile id="15" type="field"/>
 <tile id="16" type="party"/>
 <tile id="17" type="guard"/>
 <tile id="18" type="human"/>
 <tile id="19" type="elf"/>
 <tile id="20" type="dwarf"/>
 <tile id="21" type="hobbit"/>
 <tile id="22" type="adventurer"/>
 <tile id="23" type="wizard"/>
 <tile id="24" type="marine"/>
 <tile id="25" type="dragon"/>
 <tile id="26" type="special human"/>
 <tile id="27" type="special elf"/>
 <tile id="28" type="special dwarf"/>
 <tile id="29" type="special hobbit"/>
 <tile id="30" type="special dragon"/>
 <tile id="31" type="corpse"/>
</tileset>
