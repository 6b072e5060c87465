<?xml version="1.0"?>
<TextureAtlas imagePath="C:\art\page.png">
  <SubTexture name="go_1.png" x="0" y="0" width="8" height="6" rotated="true"/>
  <SubTexture name="go_2.png" x="8" y="0" width="4" height="4" frameX="-1" frameY="2" frameWidth="9" frameHeight="9"/>
</TextureAtlas>
