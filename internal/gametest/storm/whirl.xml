<?xml version="1.0"?>
<!-- A spiral of 20 arms, twenty times a second. Each bullet turns to one heading, at a speed that it draws itself. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>9999</times><action>
      <fire><direction type="sequence">23</direction><speed>0.7</speed><bulletRef label="drop"/></fire>
      <repeat><times>19</times><action>
        <fire><direction type="sequence">18</direction><speed>0.7</speed><bulletRef label="drop"/></fire>
      </action></repeat>
      <wait>3</wait>
    </action></repeat>
  </action>
  <bullet label="drop">
    <action>
      <wait>1</wait>
      <changeDirection><direction type="absolute">180</direction><term>170</term></changeDirection>
      <wait>45</wait>
      <changeSpeed><speed>0.5 + 0.5 * $rand</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
