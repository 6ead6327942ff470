"""What an environment raises when it is misused."""

from ..errors import UserError


class LearningError(UserError, ValueError):
    pass
