<?xml version='1.0' encoding='UTF-8'?>
<algorithm_specification>
  <name>FuzzyCBR</name>
  <nParameters>6</nParameters>
  <seed>1</seed>
  <nOutput>2</nOutput>
  <parameter>
    <name>Neighbours</name>
    <type>integer</type>
    <domain>
      <lowerB>1</lowerB>
      <upperB>1000</upperB>
    </domain>
    <default>10</default>
  </parameter>
  <parameter>
    <name>Cases per Class</name>
    <type>integer</type>
    <domain>
      <lowerB>0</lowerB>
      <upperB>1000000</upperB>
    </domain>
    <default>0</default>
  </parameter>
  <parameter>
    <name>Number of Generations</name>
    <type>integer</type>
    <domain>
      <lowerB>0</lowerB>
      <upperB>1000000</upperB>
    </domain>
    <default>20</default>
  </parameter>
  <parameter>
    <name>Population Size</name>
    <type>integer</type>
    <domain>
      <lowerB>1</lowerB>
      <upperB>1000</upperB>
    </domain>
    <default>6</default>
  </parameter>
  <parameter>
    <name>Maximum Conditions</name>
    <type>integer</type>
    <domain>
      <lowerB>1</lowerB>
      <upperB>16</upperB>
    </domain>
    <default>4</default>
  </parameter>
  <parameter>
    <name>Complexity Penalty</name>
    <type>real</type>
    <domain>
      <lowerB>0</lowerB>
      <upperB>1000</upperB>
    </domain>
    <default>1.0</default>
  </parameter>
</algorithm_specification>
