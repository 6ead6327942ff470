"""Unit tests of a bot, in .plt files: their language, their mistakes, and why one fails."""
