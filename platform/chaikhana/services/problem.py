class Problem(Exception):
    """Something for the operator to put right, told in one line."""

    def __str__(self) -> str:
        return " ".join(super().__str__().split())
