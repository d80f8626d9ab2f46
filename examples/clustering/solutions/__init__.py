"""The references of a small course on k-means and softmax."""
