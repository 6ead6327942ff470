"""Why an action cannot be done."""


class Refused(Exception):
    """The reason is an atom of the contract's Reason."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(f"{reason} ({detail})" if detail else reason)
        self.reason, self.detail = reason, detail
