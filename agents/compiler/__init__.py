"""From programs to checked, sandboxed Prolog."""
