<?xml version='1.0' encoding='UTF-8'?>
<method>
  <name>Fuzzy Knowledge Bases Evolutionary Learning (FKBEL)</name>
  <reference>
    <ref>Del Barrio Cerro, Aprendizaje de bases de conocimiento borrosas mediante computación bio-inspirada. Thesis, Universidad Politécnica de Madrid, 2017.</ref>
  </reference>
  <generalDescription>
    <type>Fuzzy classifier</type>
    <objective>To learn a classifier whose fuzzy rules a person can read.</objective>
    <howWork>Evolves a small fuzzy knowledge base: a genetic algorithm searches the rules while a particle swarm moves the labels.</howWork>
    <parameterSpec>
      <param>Number of Labels: Labels of a numeric variable. Default 5; a whole number from 2 to 15.</param>
      <param>Label Shape: Labels with a peak, or with a flat top. Default Triangular; one of Triangular, Trapezoidal.</param>
      <param>Population Size: Knowledge bases evolved. Default 8; a whole number from 1 to 1000.</param>
      <param>Number of Generations: The most generations. Default 20; a whole number from 1 to 1000000.</param>
      <param>Maximum Rules: The most rules; 0 goes by the classes. Default 0; a whole number from 0 to 500.</param>
      <param>Maximum Conditions: The most in one rule. Default 4; a whole number from 1 to 16.</param>
      <param>Complexity Penalty: Scales what a rule and a condition cost: higher gives fewer. Default 1.0; a number from 0 to 1000.</param>
      <param>Class Weight: Balanced makes every class weigh the same in total. Default Balanced; one of None, Balanced.</param>
      <param>Threads: Threads to use; 0 for all cores. Default 0; a whole number from 0 to 1024.</param>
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
  <example>Join a data set to FKBEL-I and that to Vis-Clas-Check, then export and run the experiment. For each fold, the file that ends in e0.txt holds the labels, and the one that ends in e1.txt the rules.</example>
</method>
