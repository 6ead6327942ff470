"""The SC2 API over a websocket, and the stand-in installation."""
