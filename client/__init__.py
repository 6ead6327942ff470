"""The Python client of the connector's service."""

from .environment import ClientError, Environment
from .team import Entity, Team

__all__ = ["ClientError", "Entity", "Environment", "Team"]
