<?xml version='1.0' encoding='UTF-8'?>
<method>
  <name>Chi Fuzzy Weighted Rule Learning Model</name>
  <reference>
    <ref>Chi, Yan and Pham, Fuzzy Algorithms: With Applications to Image Processing and Pattern Recognition. World Scientific, 1996.</ref>
  </reference>
  <generalDescription>
    <type>Fuzzy classifier</type>
    <objective>To learn a classifier whose fuzzy rules a person can read.</objective>
    <howWork>Makes a weighted rule of each cell of the label grid that holds a training row.</howWork>
    <parameterSpec>
      <param>Number of Labels: Labels of a numeric variable. Default 3; a whole number from 2 to 13.</param>
      <param>T-norm for the Computation of the Compatibility Degree: The AND between conditions. Default Product; one of Product, Minimum.</param>
      <param>Rule Weight: How a rule's weight follows from the rows that it fires on. Default Penalized_Certainty_Factor; one of No_Weights, Certainty_Factor, Average_Penalized_Certainty_Factor, Penalized_Certainty_Factor.</param>
      <param>Fuzzy Reasoning Method: How the rules' votes make a class's score. Default Winning_Rule; one of Winning_Rule, Additive_Combination.</param>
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
  <example>Join a data set to Py-Chi-RW-C and that to Vis-Clas-Check, then export and run the experiment. For each fold, the file that ends in e0.txt holds the labels, and the one that ends in e1.txt the rules.</example>
</method>
