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
      <param>Preset: Fills in every parameter left at Auto or 0. Accurate allows more rules and searches longer; Classic is the plainest reading of the thesis. Default Default; one of Default, Accurate, Classic.</param>
      <param>Number of Labels: Labels of a numeric variable, from 2; 0 goes by the size of the table. Default 0; a whole number from 0 to 15.</param>
      <param>Label Shape: Labels with a peak, or a flat top. Default Triangular; one of Triangular, Trapezoidal.</param>
      <param>Maximum Rules: The most rules; 0 goes by the classes. Default 0; a whole number from 0 to 500.</param>
      <param>Maximum Conditions: The most in one rule. Default 4; a whole number from 1 to 16.</param>
      <param>Complexity Penalty: Scales what a rule and a condition cost: higher gives fewer. Default 1.0; a number from 0 to 1000.</param>
      <param>Class Weight: Balanced makes every class weigh the same in total. Default Balanced; one of None, Balanced.</param>
      <param>Population Size: Knowledge bases evolved. Default 4; a whole number from 1 to 1000.</param>
      <param>Number of Generations: The most generations; 0 goes by the preset. Default 0; a whole number from 0 to 1000000.</param>
      <param>Stagnation Limit: Generations without a fitter best that end a stage; 0 for no limit. Default 20; a whole number from 0 to 1000000.</param>
      <param>Time Limit: Seconds after which no generation starts; 0 for no limit. A limit that is reached makes the result depend on the machine. Default 0.0; a number from 0 to 1000000.</param>
      <param>Crossover Probability: That a child takes rules from a mate. Default 0.8; a number from 0 to 1.</param>
      <param>Mutation Probability: That each of a child's chances to mutate is taken. Default 1.0; a number from 0 to 1.</param>
      <param>Swarm Moves: Displacements of a particle in a generation; 0 leaves the labels in place. Default 10; a whole number from 0 to 100.</param>
      <param>Inertia: The share of its velocity that a particle keeps. Default 0.3; a number from 0 to 1.</param>
      <param>Personal Memory: Pull towards a particle's own best. Default 1.5; a number from 0 to 4.</param>
      <param>Swarm Memory: Pull towards the swarm's best. Default 0.2; a number from 0 to 4.</param>
      <param>Selection: How mates are picked. Default Tournament; one of Tournament, Rank, Roulette, Stochastic_Universal.</param>
      <param>Rule Crossover: Pooled keeps the best of both parents' rules; the others exchange rules blindly. Default Auto; one of Auto, Pooled, One_Point, Two_Point, Uniform, Class_Wise.</param>
      <param>Label Crossover: How crossover mixes the parents' displacements. Default None; one of None, BLX_Alpha, MMX.</param>
      <param>Mutation: New conditions aim at badly fitted rows, or are drawn at random. Default Auto; one of Auto, Guided, Random.</param>
      <param>Fitness: What the search improves, besides compactness. Default Auto; one of Auto, Log_Loss, Accuracy.</param>
      <param>Soft Targets: Whether a small table is filled out with rows that a smooth model has labelled. Default Auto; one of Auto, Yes, No.</param>
      <param>Base Labels: Labels start evenly spaced, or drawn towards where the data lie. Default Auto; one of Auto, Adaptive, Even.</param>
      <param>Condition Form: Which labels a condition may join with OR. Default Neighbouring_Labels; one of Neighbouring_Labels, Any_Union.</param>
      <param>T-norm: The AND of conditions. Default Product; one of Product, Minimum, Lukasiewicz, Drastic.</param>
      <param>T-conorm: The OR of labels: their bounded sum, or the dual of the t-norm. Default Bounded_Sum; one of Bounded_Sum, Dual.</param>
      <param>Consequent: What a rule concludes. Default Class_And_Certainty; one of Class_And_Certainty, Class, Degree_Per_Class.</param>
      <param>Rule Weight: Weights are searched for, or follow from the rows that a rule fires on. Default Auto; one of Auto, Fitted, Certainty_Factor, Penalized_Certainty_Factor, Average_Penalized_Certainty_Factor.</param>
      <param>Weighting Function: Contrast strengthens high association degrees and weakens low ones. Default Identity; one of Identity, Contrast.</param>
      <param>Fuzzy Reasoning Method: How a class's rules make its score. Default Auto; one of Auto, Normalized_Sum, Winning_Rule, Arithmetic_Mean.</param>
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
