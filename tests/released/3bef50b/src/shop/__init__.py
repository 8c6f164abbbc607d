__all__ = ["pay", "refund", "ship"]


def pay(amount, retries=5):
    """Pay.

    Args:
        amount (int): The amount.
        retries (int): The number of retries.
    """


def ship(address, carrier): ...


def refund(): ...
