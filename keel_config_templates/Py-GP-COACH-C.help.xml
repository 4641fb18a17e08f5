<?xml version='1.0' encoding='UTF-8'?>
<method>
  <name>Genetic Programming-based learning of COmpact and ACcurate fuzzy rule-based classification systems for High-dimensional problems (GP-COACH)</name>
  <reference>
    <ref>Berlanga, Rivera, del Jesus and Herrera, GP-COACH: Genetic programming-based learning of compact and accurate fuzzy rule-based classification systems for high-dimensional problems. Information Sciences 180(8), 2010.</ref>
  </reference>
  <generalDescription>
    <type>Fuzzy classifier</type>
    <objective>To learn a classifier whose fuzzy rules a person can read.</objective>
    <howWork>Evolves single rules, which survive by competing for the training rows.</howWork>
    <parameterSpec>
      <param>Number of Labels: Labels of a numeric variable. Default 5; a whole number from 2 to 13.</param>
      <param>T-norm/T-conorm for the Computation of the Compatibility Degree: The AND between conditions and the OR between labels. Default Minimum/Maximum; one of Minimum/Maximum, Product/Probabilistic_Sum.</param>
      <param>Rule Weight: How a rule's weight follows from the rows that it fires on. Default Certainty_Factor; one of No_Weights, Certainty_Factor, Average_Penalized_Certainty_Factor, Penalized_Certainty_Factor.</param>
      <param>Fuzzy Reasoning Method: How the rules' votes make a class's score. Default Normalized_Sum; one of Winning_Rule, Normalized_Sum, Arithmetic_Mean.</param>
      <param>Number of Generations: The most generations. Default 20000; a whole number from 1 to 1000000.</param>
      <param>Initial Number of Fuzzy Rules (0 for 5*n_var): Random rules to start from; 0 for five per input. Default 200; a whole number from 0 to 5000.</param>
      <param>Alpha Raw Fitness: Weight of confidence against support. Default 0.7; a number from 0 to 1.</param>
      <param>Crossover probability: That a child mixes rules. Default 0.5; a number from 0 to 1.</param>
      <param>Mutation probability: That it changes a label. Default 0.2; a number from 0 to 1.</param>
      <param>Insertion probability: That it gains an input. Default 0.15; a number from 0 to 1.</param>
      <param>Dropping Condition probability: That it loses one. Default 0.15; a number from 0 to 1.</param>
      <param>Tournament Selection Size: Rules in a tournament. Default 2; a whole number from 1 to 25.</param>
      <param>Global Fitness Weight 1: Reward for accuracy. Default 0.8; a number from 0 to 1.</param>
      <param>Global Fitness Weight 2: For few variables a rule. Default 0.05; a number from 0 to 1.</param>
      <param>Global Fitness Weight 3: For few labels a rule. Default 0.05; a number from 0 to 1.</param>
      <param>Global Fitness Weight 4: For few rules. Default 0.1; a number from 0 to 1.</param>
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
  <example>Join a data set to Py-GP-COACH-C and that to Vis-Clas-Check, then export and run the experiment. For each fold, the file that ends in e0.txt holds the labels, and the one that ends in e1.txt the rules.</example>
</method>
