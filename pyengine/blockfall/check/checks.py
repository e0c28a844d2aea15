"""What the checker needs to know of a problem."""


class Checks:
    pass
