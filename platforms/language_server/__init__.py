"""`sc2eis lsp`: findings, completion, hover and definitions for any editor."""
