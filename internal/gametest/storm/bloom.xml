<?xml version="1.0"?>
<!-- Rings of 40, ten a second. Each bullet slows, curls, speeds up, and then turns on the player. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>9999</times><action>
      <fire><direction type="sequence">13</direction><speed>1</speed><bulletRef label="petal"/></fire>
      <repeat><times>39</times><action>
        <fire><direction type="sequence">9</direction><speed>1</speed><bulletRef label="petal"/></fire>
      </action></repeat>
      <wait>6</wait>
    </action></repeat>
  </action>
  <bullet label="petal">
    <action>
      <changeSpeed><speed>0.3</speed><term>40</term></changeSpeed>
      <wait>30</wait>
      <changeDirection><direction type="relative">100</direction><term>70</term></changeDirection>
      <wait>90</wait>
      <changeDirection><direction type="aim">0</direction><term>60</term></changeDirection>
      <changeSpeed><speed>0.9</speed><term>80</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
