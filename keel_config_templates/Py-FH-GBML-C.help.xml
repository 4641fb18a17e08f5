<?xml version='1.0' encoding='UTF-8'?>
<method>
  <name>Hybrid Fuzzy GBML</name>
  <reference>
    <ref>Ishibuchi, Yamamoto and Nakashima, Hybridization of fuzzy GBML approaches for pattern classification problems. IEEE Transactions on Systems, Man, and Cybernetics B 35(2), 2005.</ref>
  </reference>
  <generalDescription>
    <type>Fuzzy classifier</type>
    <objective>To learn a classifier whose fuzzy rules a person can read.</objective>
    <howWork>Evolves rule sets of a fixed size, and now and then the rules within a set.</howWork>
    <parameterSpec>
      <param>Number of Fuzzy Rules (0 for 5*n_var): Rules in a set; 0 for five per input, up to 50. Default 10; a whole number from 0 to 50.</param>
      <param>Number of Rule Sets: Rule sets evolved. Default 200; a whole number from 2 to 1000.</param>
      <param>Crossover probability: That a child has two parents. Default 0.9; a number from 0 to 1.</param>
      <param>Number of Generations: The most generations. Default 1000; a whole number from 1 to 1000000.</param>
      <param>Do not Care Probability: That a rule made from a row leaves an input out. Default 0.5; a number from 0 to 1.</param>
      <param>Probability for a Michigan Iteration: That a child's worst rules are replaced. Default 0.5; a number from 0 to 1.</param>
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
  <example>Join a data set to Py-FH-GBML-C and that to Vis-Clas-Check, then export and run the experiment. For each fold, the file that ends in e0.txt holds the labels, and the one that ends in e1.txt the rules.</example>
</method>
