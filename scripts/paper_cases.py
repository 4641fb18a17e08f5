"""The two iris experiments of the paper on fuzzy case similarity. Needs scikit-learn for 1-NN."""

from benchmarks.cases import paper

if __name__ == "__main__":
    paper()
