"""The environment for Java platforms: a thin jar, and the child process that it talks to."""
