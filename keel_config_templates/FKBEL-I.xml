<?xml version='1.0' encoding='UTF-8'?>
<algorithm_specification>
  <name>Fuzzy Knowledge Bases Evolutionary Learning (FKBEL)</name>
  <nParameters>9</nParameters>
  <seed>1</seed>
  <nOutput>2</nOutput>
  <parameter>
    <name>Number of Labels</name>
    <type>integer</type>
    <domain>
      <lowerB>2</lowerB>
      <upperB>15</upperB>
    </domain>
    <default>5</default>
  </parameter>
  <parameter>
    <name>Label Shape</name>
    <type>list</type>
    <domain>
      <item>Triangular</item>
      <item>Trapezoidal</item>
    </domain>
    <default>Triangular</default>
  </parameter>
  <parameter>
    <name>Population Size</name>
    <type>integer</type>
    <domain>
      <lowerB>1</lowerB>
      <upperB>1000</upperB>
    </domain>
    <default>8</default>
  </parameter>
  <parameter>
    <name>Number of Generations</name>
    <type>integer</type>
    <domain>
      <lowerB>1</lowerB>
      <upperB>1000000</upperB>
    </domain>
    <default>20</default>
  </parameter>
  <parameter>
    <name>Maximum Rules</name>
    <type>integer</type>
    <domain>
      <lowerB>0</lowerB>
      <upperB>500</upperB>
    </domain>
    <default>0</default>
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
  <parameter>
    <name>Class Weight</name>
    <type>list</type>
    <domain>
      <item>None</item>
      <item>Balanced</item>
    </domain>
    <default>Balanced</default>
  </parameter>
  <parameter>
    <name>Threads</name>
    <type>integer</type>
    <domain>
      <lowerB>0</lowerB>
      <upperB>1024</upperB>
    </domain>
    <default>0</default>
  </parameter>
</algorithm_specification>
