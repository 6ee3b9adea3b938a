"""The lessons page: the list of lessons, computing their slides, and showing them."""
