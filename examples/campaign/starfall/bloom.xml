<?xml version="1.0" encoding="UTF-8"?>
<!-- Rings of buds that drift to a halt, and then open to the left and the right. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>3</times>
      <action>
        <actionRef label="ring"><param>1</param></actionRef>
        <actionRef label="ring"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>

  <!-- $1 is the way that the buds curl. -->
  <action label="ring">
    <fire>
      <direction type="absolute">$rand * 360</direction>
      <bulletRef label="bud"><param>$1</param></bulletRef>
    </fire>
    <repeat>
      <times>17</times>
      <action>
        <fire>
          <direction type="sequence">20</direction>
          <bulletRef label="bud"><param>$1</param></bulletRef>
        </fire>
      </action>
    </repeat>
    <wait>70 - $rank * 35</wait>
  </action>

  <bullet label="bud">
    <speed>2.4</speed>
    <action>
      <changeSpeed><speed>0.3</speed><term>45</term></changeSpeed>
      <wait>50</wait>
      <fire>
        <direction type="relative">-25 * $1</direction>
        <bullet><speed>1 + $rank / 2</speed></bullet>
      </fire>
      <changeDirection><direction type="relative">55 * $1</direction><term>70</term></changeDirection>
      <changeSpeed><speed>1.2 + $rank</speed><term>60</term></changeSpeed>
    </action>
  </bullet>
</bulletml>
