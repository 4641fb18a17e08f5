<?xml version='1.0' encoding='UTF-8'?>
<method>
  <name>FuzzyCBR</name>
  <reference>
    <ref>Similarity as fuzzy rules on the signed differences between two cases, searched for by FKBEL.</ref>
  </reference>
  <generalDescription>
    <type>Fuzzy classifier</type>
    <objective>To learn a classifier whose fuzzy rules a person can read.</objective>
    <howWork>Case-based reasoning: learns fuzzy rules that say when two cases are alike, and answers from the most similar cases.</howWork>
    <parameterSpec>
      <param>Neighbours: The most similar cases that vote. Default 10; a whole number from 1 to 1000.</param>
      <param>Cases per Class: After learning, keep only this many cases of each class; 0 keeps all. Default 0; a whole number from 0 to 1000000.</param>
      <param>Number of Generations: Of the search for rules beyond one for each difference; 0 for no search. Default 20; a whole number from 0 to 1000000.</param>
      <param>Population Size: Knowledge bases evolved. Default 6; a whole number from 1 to 1000.</param>
      <param>Maximum Conditions: The most in one rule. Default 4; a whole number from 1 to 16.</param>
      <param>Complexity Penalty: Scales what a rule must earn to stay: higher gives fewer. Default 1.0; a number from 0 to 1000.</param>
    </parameterSpec>
    <properties>
      <continuous>Yes</continuous>
      <discretized>Yes</discretized>
      <integer>Yes</integer>
      <nominal>Yes</nominal>
      <valueLess>Yes</valueLess>
      <impreciseValue>No</impreciseValue>
    </properties>
  </generalDescription>
  <example>Join a data set to FuzzyCBR-C and that to Vis-Clas-Check, then export and run the experiment. For each fold, the file that ends in e0.txt holds the labels, and the one that ends in e1.txt the rules.</example>
</method>
