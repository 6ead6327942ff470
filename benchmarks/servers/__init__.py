"""Scripted game servers, which time the frames of whoever plays against them."""
